# Run inside 05AB1E, however it was launched, to learn its code page and where it lives.
launchers = for name <- ~w(escript erl elixir), path = System.find_executable(name), do: path

archive =
  try do
    [:escript.script_name()]
  rescue
    _ -> []
  end

folders = [:code.root_dir() | :code.get_path()]
files = for path <- archive ++ folders, path != ~c".", do: Path.expand(to_string(path))
release = Application.spec(:osabie, :vsn)

IO.puts("#{release} on Elixir #{System.version()}")
IO.puts(Base.encode16(Reading.CodePage.code_page()))
IO.puts(Enum.join(launchers, "\t"))
IO.puts(Enum.join(files, "\t"))
