# The driver for 05AB1E, run inside the interpreter. GOLF_ENTRY is the entry's file, and GOLF_FLAGS
# its flags. Fresh state is a new Erlang process and an empty memo cache.

# Each module is looked for along the whole code path, and the sandbox makes every miss costly.
for library <- [:compiler, :stdlib, :kernel], do: :code.add_patha(:code.lib_dir(library) ++ ~c"/ebin")

defmodule Driver do
  def serve(path, flags) do
    mark = String.trim(IO.read(:line))
    program = program(path, flags)

    Stream.repeatedly(fn -> IO.read(:line) end)
    |> Stream.take_while(&is_binary/1)
    |> Enum.each(fn header ->
      [verb, size] = String.split(header)

      for line <- String.split(read_bytes(String.to_integer(size)), "\x1c") do
        status = if verb == "load", do: load(program), else: run(program, line)
        IO.write([mark, ":", String.slice(status, 0, 1200), mark, ";"])
      end
    end)
  end

  # The device counts characters, and a character is at most four bytes.
  defp read_bytes(0), do: ""

  defp read_bytes(size) do
    text = IO.read(max(1, div(size, 4)))
    text <> read_bytes(size - byte_size(text))
  end

  # Parsing takes far longer than running, so it is done once where no flag can bear on it.
  defp program(path, []) do
    commands = path |> File.read!() |> Reading.Reader.read() |> Parsing.Parser.parse()
    fn -> interpret(commands) end
  rescue
    error -> {:error, error}
  end

  defp program(path, flags), do: fn -> Osabie.CLI.main(flags ++ [path]) end

  defp interpret(commands) do
    Interp.Globals.initialize()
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

  defp load({:error, error}), do: "e" <> Exception.format_banner(:error, error)
  defp load(_), do: "rparallel"

  defp run(program, "\x1ds" <> stdin) do
    Memoize.invalidate()
    driver = self()

    {_, monitor} =
      spawn_monitor(fn ->
        Process.group_leader(self(), driver)

        try do
          program.()
          exit("n")
        catch
          :exit, "n" -> exit("n")
          kind, reason -> exit("c" <> Exception.format_banner(kind, reason, __STACKTRACE__))
        end
      end)

    stand_in_for_stdio(monitor, Regex.scan(~r/.*\n|.+/, stdin) |> List.flatten())
  end

  defp stand_in_for_stdio(monitor, lines) do
    receive do
      {:DOWN, ^monitor, _, _, status} ->
        if is_binary(status), do: status, else: "c#{inspect(status)}"

      {:io_request, from, tag, request} ->
        {answer, lines} = answer(request, lines)
        send(from, {:io_reply, tag, answer})
        stand_in_for_stdio(monitor, lines)
    end
  end

  defp answer({:get_line, _, _}, []), do: {:eof, []}
  defp answer({:get_line, _, _}, [line | rest]), do: {line, rest}
  defp answer(request, lines), do: {:io.request(Process.group_leader(), request), lines}
end

flags = OptionParser.split(System.get_env("GOLF_FLAGS"))
# In a process of its own: the interpreter keeps its state in this one's mailbox.
{_, monitor} = spawn_monitor(fn -> Driver.serve(System.get_env("GOLF_ENTRY"), flags) end)

receive do
  {:DOWN, ^monitor, _, _, _} -> System.halt()
end
