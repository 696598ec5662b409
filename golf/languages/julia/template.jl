{code}
# Its own module keeps this from any operator that the entry has redefined.
module Calls
# To compile this code would take longer than to run it.
if isdefined(Base, :Experimental)
    eval(Meta.parse("Base.Experimental.@compiler_options compile=min optimize=0 infer=false"))
end
const entry = Main.{function}
# To end here tells the judge that the entry is no function.
entry isa Base.Callable || exit()

function escaped(character)
    is_plain = character >= ' ' && !(character in "\"\\")
    is_plain ? character : "\\u" * string(Int(character), base=16, pad=4)
end

function json(@nospecialize x)
    x isa Bool && return string(x)
    x isa Rational && return "{\"number\": \"$(x.num)/$(x.den)\"}"
    x isa Integer && return string(x)
    x isa Real && return replace(string(Float64(x)), "Inf" => "Infinity")
    x === nothing && return "null"
    if x isa Union{AbstractString, AbstractChar, Symbol}
        return '"' * join(Any[escaped(character) for character in string(x)]) * '"'
    end
    if x isa Number || !applicable(iterate, x)
        return "{\"other\": \"a $(nameof(typeof(x)))\"}"
    end
    items = x isa AbstractMatrix ? Any[x[row, :] for row in axes(x, 1)] : x
    "[" * join(Any[json(item) for item in items], ", ") * "]"
end

function failure(@nospecialize error)
    if !(error isa MethodError)
        return "error: " * replace(sprint(showerror, error), '\n' => ' ')
    end
    # To describe a MethodError in full takes Julia a second.
    outcome = error.f === entry ? "misfit" : "error"
    types = join(Any[typeof(argument) for argument in error.args], ", ")
    outcome * ": MethodError: no method matching $(error.f)($types)"
end

function answer(call)
    try
        json(eval(Meta.parse(call)))
    catch error
        failure(error)
    end
end

for line in eachline(stdin)
    label, call = split(line, '\t')
    println(label * answer(call))
    flush(stdout)
end
end
