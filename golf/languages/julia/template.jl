{code}
# Its own module keeps this from any operator that the entry has redefined.
module Calls
# To compile this code would take longer than to run it.
isdefined(Base, :Experimental) && eval(Meta.parse("Base.Experimental.@compiler_options compile=min optimize=0 infer=false"))
const entry = Main.{function}
entry isa Base.Callable || exit()
function json(@nospecialize x)
    x isa Bool && return string(x)
    x isa Rational && return "{\"number\": \"$(x.num)/$(x.den)\"}"
    x isa Integer && return string(x)
    x isa Real && return replace(string(Float64(x)), "Inf" => "Infinity")
    x === nothing && return "null"
    if x isa Union{AbstractString, AbstractChar, Symbol}
        return '"' * join(Any[c < ' ' || c in "\"\\" ? "\\u" * string(Int(c), base=16, pad=4) : c for c in string(x)]) * '"'
    end
    x isa AbstractMatrix && (x = Any[x[row, :] for row in axes(x, 1)])
    x isa Number || !applicable(iterate, x) ? "{\"other\": \"a $(nameof(typeof(x)))\"}" : "[" * join(Any[json(item) for item in x], ", ") * "]"
end
function answer(call)
    try
        json(eval(Meta.parse(call)))
    catch error
        # To describe a MethodError in full takes Julia a second.
        error isa MethodError || return "error: " * replace(sprint(showerror, error), '\n' => ' ')
        (error.f === entry ? "misfit" : "error") * ": MethodError: no method matching $(error.f)($(join(Any[typeof(a) for a in error.args], ", ")))"
    end
end
for line in eachline(stdin)
    label, call = split(line, '\t')
    println(label * answer(call))
    flush(stdout)
end
end
