-- Calls a function that is given as text, for `golf shorten`.
local last_code, last_function  -- since the calls of one code come in a row

function call_function(code, name, milliseconds, ...)
  local deadline = os.clock() + milliseconds / 1000
  -- It runs as a coroutine, so that the hook which keeps the time sees no other code.
  local thread = coroutine.create(function(...)
    if code ~= last_code then
      local source = name == "" and "return " .. code or code .. "\nreturn " .. name
      local globals = setmetatable({}, {__index = _G})
      last_function = assert(load(source, "entry", "t", globals))()
      last_code = code
    end
    return last_function(...)
  end)
  debug.sethook(thread, function() assert(os.clock() < deadline, "it took too long") end, "", 10000)
  return (select(2, assert(coroutine.resume(thread, ...))))
end
