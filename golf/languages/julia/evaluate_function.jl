# Calls a function that is given as text, for `golf shorten`.
const functions = Dict{String, Any}()  # that of the last code, since its calls come in a row

function evaluate(code, name, milliseconds, arguments...)
    if !haskey(functions, code)
        empty!(functions)
        scope = Module()
        # To compile a candidate would take longer than to run it.
        include_string(scope, "Base.Experimental.@compiler_options compile=min optimize=0 infer=false")
        functions[code] = include_string(scope, code * "\n" * name)
    end
    Base.invokelatest(functions[code], arguments...)
end
