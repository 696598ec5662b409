1;
{code}
function text = golf_json(x)
  if isa(x, "function_handle")
    text = '{"other": "a function"}';
  elseif ischar(x) && rows(x) < 2
    text = x;
    # The backslash goes first, since each escape has one.
    for code = [double('\"'), unique(double(x(x < double(" "))))]
      text = strrep(text, char(code), sprintf('\\u%04x', code));
    end
    text = ['"' text '"'];
  elseif isscalar(x) && islogical(x)
    text = merge(x, "true", "false");
  elseif isscalar(x) && isreal(x)
    digits = sprintf(merge(isinteger(x), "%d", "%.17g"), x);
    text = strrep(digits, "Inf", "Infinity");
  elseif iscell(x) || isreal(x) || ischar(x)
    has_rows = ischar(x) || !(isvector(x) || isempty(x));
    if has_rows
      x = num2cell(x, 2);
    elseif !iscell(x)
      x = num2cell(x);
    end
    items = cellfun(@golf_json, x(:)', "UniformOutput", false);
    text = ["[" strjoin(items, ", ") "]"];
  else
    text = ['{"other": "' merge(iscomplex(x), "a complex number", class(x)) '"}'];
  end
end
function answer = golf_answer(entry, call)
  answer = "null";
  try
    eval([call ";"]);
    if exist("ans", "var")
      answer = golf_json(ans);
    end
  catch error
    answer = ["error: " strrep(error.message, "\n", " ")];
  end
end
function golf_serve(entry)
  # fgetl would wait for the first character of the next line.
  while !isempty(line = fscanf(stdin, "%[^\n]", "C")) && ischar(line)
    fread(stdin, 1);
    tab = find(line == "\t", 1);
    printf("%s%s\n", line(1:tab - 1), golf_answer(entry, line(tab + 1:end)));
    fflush(stdout);
  end
end
if exist("{function}", "var")
  golf_serve({function});
else
  golf_serve(str2func("{function}"));
end
