# Runs a program that is given as text, for `golf shorten`.
function evaluate(code, milliseconds, most_characters, input, words...)
    write("input", input)
    append!(empty!(ARGS), words)
    open("input") do reader
        open("output", "w") do writer
            redirect_stdio(stdin = reader, stdout = writer) do
                try include_string(Module(), code) catch end  # a program may crash after its answer
            end
        end
    end
    first(read("output", String), most_characters)
end
