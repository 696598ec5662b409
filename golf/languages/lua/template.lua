{code}
;(function(entry)
  local function json(value)
    local sort = type(value)
    if sort == "string" then
      return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
    elseif sort == "table" then
      local items = {}
      for _, item in ipairs(value) do items[#items + 1] = json(item) end
      return (#items > 0 or not next(value)) and "[" .. table.concat(items, ", ") .. "]" or '{"other": "a table"}'
    elseif math.type(value) == "float" then
      return value ~= value and "NaN" or (("%.17g"):format(value):gsub("inf", "Infinity"))
    end
    return sort == "nil" and "null" or sort == "function" and '{"other": "a function"}' or tostring(value)
  end
  if type(entry) ~= "function" then return end
  for line in io.stdin:lines() do
    local label, call = line:match("(.*)\t(.*)")
    local ok, answer = pcall(function() return json((load("local entry = ... return " .. call)(entry))) end)
    io.stdout:write(label, ok and answer or "error: " .. tostring(answer):gsub("\n", " "), "\n"):flush()
  end
end)({function})
