1;
{code}
function text = golf_json(x)
  if isa(x, "function_handle")
    text = '{"other": "a function"}';
  elseif ischar(x) && rows(x) < 2
    text = x;
    for code = [92, 34, unique(double(x(x < 32)))]
      text = strrep(text, char(code), sprintf('\\u%04x', code));
    end
    text = ['"' text '"'];
  elseif isscalar(x) && islogical(x)
    text = merge(x, "true", "false");
  elseif isscalar(x) && isreal(x)
    text = strrep(sprintf(merge(isinteger(x), "%d", "%.17g"), x), "Inf", "Infinity");
  elseif iscell(x) || isreal(x) || ischar(x)
    if ischar(x) || !(isvector(x) || isempty(x))
      x = num2cell(x, 2);
    elseif !iscell(x)
      x = num2cell(x);
    end
    text = ["[" strjoin(cellfun(@golf_json, x(:)', "UniformOutput", false), ", ") "]"];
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
