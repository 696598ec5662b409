# Runs code that is given as text, for `golf shorten`.
const functions = Dict{String, Any}()  # that of the last code, since its calls come in a row

function evaluated(code)
    scope = Module()
    # To compile a candidate would take longer than to run it.
    include_string(scope, "Base.Experimental.@compiler_options compile=min optimize=0 infer=false")
    include_string(scope, code)
end

function call_function(code, name, milliseconds, arguments...)
    if !haskey(functions, code)
        empty!(functions)
        functions[code] = evaluated(code * "\n" * name)
    end
    Base.invokelatest(functions[code], arguments...)
end

function run_program(code, milliseconds, most_characters, input, words...)
    write("input", input)
    append!(empty!(ARGS), words)
    open("input") do reader
        open("output", "w") do writer
            redirect_stdio(stdin = reader, stdout = writer) do
                try evaluated(code) catch end  # a program may crash after its answer
            end
        end
    end
    first(read("output", String), most_characters)
end
