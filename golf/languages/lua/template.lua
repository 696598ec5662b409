{code}
;(function(entry)
  -- To end here tells the judge that the entry is no function.
  if type(entry) ~= "function" then return end

  local function escaped(character) return ("\\u%04x"):format(character:byte()) end

  local function json(value)
    local sort = math.type(value) or type(value)
    if sort == "nil" then return "null" end
    if sort == "boolean" or sort == "integer" then return tostring(value) end
    if sort == "string" then return '"' .. value:gsub('[%c"\\]', escaped) .. '"' end
    if sort == "float" and value ~= value then return "NaN" end
    if sort == "float" then return (("%.17g"):format(value):gsub("inf", "Infinity")) end
    local is_a_list = sort == "table" and (#value > 0 or not next(value))
    if not is_a_list then return '{"other": "a ' .. sort .. '"}' end
    local items = {}
    for place, item in ipairs(value) do items[place] = json(item) end
    return "[" .. table.concat(items, ", ") .. "]"
  end

  -- The answer is what it returns, unless one of its arguments is watched.
  local function called(callee, arguments, watched)
    local returned = callee(table.unpack(arguments))
    if watched < 0 then return returned end
    return arguments[watched + 1]
  end

  local function answer(call)
    local calling = load("local entry, called = ... return " .. call)
    return json((calling(entry, called)))
  end

  for line in io.stdin:lines() do
    local label, call = line:match("(.*)\t(.*)")
    local has_returned, text = pcall(answer, call)
    if not has_returned then text = "error: " .. tostring(text):gsub("\n", " ") end
    io.stdout:write(label, text, "\n"):flush()
  end
end)({function})
