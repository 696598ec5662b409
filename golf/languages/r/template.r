{code}
# Its own environment keeps this from any operator that the entry has redefined.
local(envir = list2env(list(entry = {function}), parent = baseenv()), {
  if (!is.function(entry)) quit()  # which tells the judge that the entry is no function
  rows <- function(...) { stopifnot(length(unique(lengths(list(...)))) == 1); rbind(...) }
  json <- function(x) {
    if (is.function(x)) return('{"other": "a function"}')
    if (is.matrix(x)) x <- lapply(seq_len(nrow(x)), function(row) as.list(x[row, ]))
    if (is.factor(x)) x <- as.character(x)
    if (is.list(x) || length(x) != 1) return(paste0("[", paste(vapply(x, json, ""), collapse = ", "), "]"))
    if (is.na(x)) return(if (is.double(x) && is.nan(x)) "NaN" else "null")
    if (is.logical(x)) return(tolower(x))
    if (is.numeric(x)) return(sub("Inf", "Infinity", sprintf("%.17g", as.double(x))))
    codes <- utf8ToInt(as.character(x))
    escaped <- ifelse(codes < 32 | codes %in% c(34, 92), sprintf("\\u%04x", codes), intToUtf8(codes, TRUE))
    paste0('"', paste(escaped, collapse = ""), '"')
  }
  input <- file("stdin", "r")
  while (length(line <- readLines(input, 1))) {
    answer <- tryCatch(
      json(suppressWarnings(eval(parse(text = sub(".*\t", "", line))))),
      error = function(error) paste("error:", gsub("\n", " ", conditionMessage(error))))
    cat(sub("\t.*", "", line), answer, "\n", sep = "")
    flush(stdout())
  }
})
