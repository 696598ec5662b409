# The driver for 05AB1E, run inside the interpreter. GOLF_ENTRY is the entry's file, and GOLF_FLAGS
# its flags. Fresh state is a new Erlang process and an empty memo cache.

# Each module is looked for along the whole code path, and the sandbox makes every miss costly.
for library <- [:compiler, :stdlib, :kernel] do
  :code.add_patha(:code.lib_dir(library) ++ ~c"/ebin")
end

defmodule Driver do
  @pure_forms ~w(__block__ {} if abs div rem max min round trunc floor ceil length)a
  # In characters, so that the text of an error fits in a reply's 4 KiB.
  @longest_error 1000
  # The reply that has the judge start again with real processes.
  @give_up "u"

  def serve(path, flags) do
    mark = String.trim(IO.read(:line))
    program = program(path, flags)
    # The interpreter evaluates Elixir for .E, and for a list in its input.
    :erlang.trace_pattern({Code, :eval_string, 1}, true)

    Stream.repeatedly(fn -> IO.read(:line) end)
    |> Stream.take_while(&is_binary/1)
    |> Enum.each(&answer_request(&1, program, mark))
  end

  defp answer_request(header, program, mark) do
    [verb, size] = String.split(header)
    lines = size |> String.to_integer() |> IO.read() |> String.split("\n")

    for line <- lines do
      reply = if verb == "load", do: "rparallel", else: run(program, stdin(line))
      IO.write([mark, ":", reply, mark, ";"])
      if reply == @give_up, do: exit(:normal)
    end
  end

  defp stdin("x" <> call) do
    [hexadecimal | _arguments] = String.split(call, " ")
    Base.decode16!(hexadecimal, case: :lower)
  end

  # Returns a function that runs the entry. Parsing takes far longer than running, so it is done
  # once, unless a flag needs the command line.
  defp program(path, flags) when flags in [[], ["--no-lazy"]] do
    commands = path |> File.read!() |> Reading.Reader.read() |> Parsing.Parser.parse()
    fn -> interpret(commands, flags == []) end
  rescue
    _ -> fn -> Osabie.CLI.main([path]) end
  end

  defp program(path, flags), do: fn -> Osabie.CLI.main([path | flags]) end

  # Runs parsed code, and prints what it leaves, as the interpreter's command line would.
  defp interpret(commands, is_lazy) do
    Interp.Globals.initialize()
    Interp.Globals.set(%{Interp.Globals.get() | lazy: is_lazy})
    fresh = struct(Interp.Environment)
    {stack, environment} = Interp.Interpreter.interp(commands, struct(Interp.Stack), fresh)
    %{canvas: canvas} = Interp.Globals.get()

    if map_size(canvas.canvas) > 0 and not canvas.on_stack do
      canvas |> Interp.Canvas.canvas_to_string() |> Interp.Output.print()
    else
      top = stack |> Interp.Stack.pop(environment) |> elem(0)
      unless Interp.Globals.get().printed, do: Interp.Output.print(top)
    end
  end

  # Runs the program on one input, and returns the reply.
  defp run(program, stdin) do
    # Erlang has its own ways with a carriage return, and with bytes that are not UTF-8.
    if String.valid?(stdin) and not String.contains?(stdin, "\r") do
      Memoize.invalidate()
      driver = self()
      spawn_monitor(fn -> exit(ending(program, driver)) end)
      stand_in_for_stdio(lines_with_ends(stdin))
    else
      @give_up
    end
  end

  defp lines_with_ends(text), do: List.flatten(Regex.scan(~r/[^\n]*\n|[^\n]+/, text))

  # Runs the program in this process, whose input, output and traces go to the driver's.
  defp ending(program, driver) do
    Process.group_leader(self(), driver)
    :erlang.trace(self(), true, [:call, tracer: driver])
    program.()
    "x0\n"
  catch
    kind, reason ->
      error = Exception.format_banner(kind, reason, __STACKTRACE__)
      "x1\n" <> String.slice(error, 0, @longest_error)
  end

  # Serves the program until it has ended and all of its traces have come, and returns the reply.
  defp stand_in_for_stdio(lines, ending \\ nil) do
    receive do
      {:io_request, from, tag, request} ->
        {answer, lines} = answer(request, lines)
        send(from, {:io_reply, tag, answer})
        stand_in_for_stdio(lines, ending)

      {:trace, _, :call, {Code, :eval_string, [text]}} ->
        if pure_text?(text), do: stand_in_for_stdio(lines, ending), else: @give_up

      {:DOWN, _, _, process, ending} ->
        :erlang.trace_delivered(process)
        stand_in_for_stdio(lines, ending)

      {:trace_delivered, _, _} ->
        if is_binary(ending), do: ending, else: @give_up
    end
  end

  # Returns the answer to a read or a write, and the lines of stdin that are left.
  defp answer({:get_line, _, _}, []), do: {:eof, []}
  defp answer({:get_line, _, _}, [line | rest]), do: {line, rest}
  defp answer(request, lines), do: {:io.request(Process.group_leader(), request), lines}

  # Other Elixir could reach state that a new process does not reset.
  defp pure_text?(text) do
    case Code.string_to_quoted(text, warnings: false) do
      {:ok, tree} -> tree |> Macro.prewalker() |> Enum.all?(&pure?/1)
      {:error, _} -> true
    end
  end

  # A call or an operator. The dot is what reaches other modules.
  defp pure?({name, _, arguments}) when is_atom(name) and is_list(arguments) do
    is_operator = name != :. and Macro.operator?(name, length(arguments))
    is_operator or name in @pure_forms
  end

  # A variable, or else a call of something that has no plain name.
  defp pure?({name, _, _}), do: is_atom(name)
  defp pure?(_literal), do: true
end

flags = OptionParser.split(System.get_env("GOLF_FLAGS"))
# In a process of its own: the interpreter keeps its state in this one's mailbox.
{_, monitor} = spawn_monitor(fn -> Driver.serve(System.get_env("GOLF_ENTRY"), flags) end)

receive do
  {:DOWN, ^monitor, _, _, _} -> System.halt()
end
