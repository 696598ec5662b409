# The driver for 05AB1E, run inside the interpreter. GOLF_ENTRY is the entry's file, and GOLF_FLAGS
# its flags. Fresh state is a new Erlang process and an empty memo cache.

# Each module is looked for along the whole code path, and the sandbox makes every miss costly.
for library <- [:compiler, :stdlib, :kernel], do: :code.add_patha(:code.lib_dir(library) ++ ~c"/ebin")

defmodule Driver do
  @pure_forms ~w(__block__ {} if abs div rem max min round trunc floor ceil length)a

  def serve(path, flags) do
    mark = String.trim(IO.read(:line))
    program = program(path, flags)
    # The interpreter evaluates Elixir for .E, and for a list in its input.
    :erlang.trace_pattern({Code, :eval_string, 1}, true)

    Stream.repeatedly(fn -> IO.read(:line) end)
    |> Stream.take_while(&is_binary/1)
    |> Enum.each(fn header ->
      [verb, size] = String.split(header)

      for line <- size |> String.to_integer() |> IO.read() |> String.split("\n") do
        reply = if verb == "load", do: "rparallel", else: run(program, stdin(line))
        IO.write([mark, ":", reply, mark, ";"])
        if reply == "u", do: exit(:normal)
      end
    end)
  end

  defp stdin("x" <> call), do: call |> String.split(" ") |> hd() |> Base.decode16!(case: :lower)

  # Parsing takes far longer than running, so it is done once unless a flag needs the command line.
  defp program(path, flags) when flags in [[], ["--no-lazy"]] do
    commands = path |> File.read!() |> Reading.Reader.read() |> Parsing.Parser.parse()
    fn -> interpret(commands, flags == []) end
  rescue
    _ -> fn -> Osabie.CLI.main([path]) end
  end

  defp program(path, flags), do: fn -> Osabie.CLI.main([path | flags]) end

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

  # Erlang has its own ways with a carriage return, and with bytes that are not UTF-8.
  defp run(program, stdin) do
    if String.valid?(stdin) and not String.contains?(stdin, "\r") do
      Memoize.invalidate()
      driver = self()
      spawn_monitor(fn -> exit(ending(program, driver)) end)
      stand_in_for_stdio(List.flatten(Regex.scan(~r/[^\n]*\n|[^\n]+/, stdin)))
    else
      "u"
    end
  end

  defp ending(program, driver) do
    Process.group_leader(self(), driver)
    :erlang.trace(self(), true, [:call, tracer: driver])
    program.()
    "x0\n"
  catch
    kind, reason -> "x1\n" <> String.slice(Exception.format_banner(kind, reason, __STACKTRACE__), 0, 1000)
  end

  # Until the process has ended and all of its traces have come. The result is the reply.
  defp stand_in_for_stdio(lines, ending \\ nil) do
    receive do
      {:io_request, from, tag, request} ->
        {answer, lines} = answer(request, lines)
        send(from, {:io_reply, tag, answer})
        stand_in_for_stdio(lines, ending)

      {:trace, _, :call, {Code, :eval_string, [text]}} ->
        if pure_text?(text), do: stand_in_for_stdio(lines, ending), else: "u"

      {:DOWN, _, _, process, ending} ->
        :erlang.trace_delivered(process)
        stand_in_for_stdio(lines, ending)

      {:trace_delivered, _, _} ->
        if is_binary(ending), do: ending, else: "u"
    end
  end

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

  defp pure?({name, _, arguments}) when is_atom(name) and is_list(arguments),
    do: name in @pure_forms or (name != :. and Macro.operator?(name, length(arguments)))

  defp pure?({name, _, _}), do: is_atom(name)
  defp pure?(_literal), do: true
end

flags = OptionParser.split(System.get_env("GOLF_FLAGS"))
# In a process of its own: the interpreter keeps its state in this one's mailbox.
{_, monitor} = spawn_monitor(fn -> Driver.serve(System.get_env("GOLF_ENTRY"), flags) end)

receive do
  {:DOWN, ^monitor, _, _, _} -> System.halt()
end
