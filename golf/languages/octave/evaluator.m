# Calls a function that is given as text, for `golf shorten`.
function answer = call_function(golf_code, golf_name, golf_milliseconds, varargin)
  eval([golf_code ";"]);
  if isempty(golf_name)
    golf_name = "ans";
  end
  answer = eval([golf_name "(varargin{:})"]);
end
