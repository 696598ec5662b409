{code}
# Its own environment keeps this from any operator that the entry has redefined.
local(envir = list2env(list(entry = {function}), parent = baseenv()), {
  if (!is.function(entry)) quit()  # which tells the judge that the entry is no function

  # A call uses this to make a matrix. rbind alone would repeat the items of a short row.
  rows <- function(...) {
    stopifnot(length(unique(lengths(list(...)))) == 1)
    rbind(...)
  }

  quoted <- function(text) {
    codes <- utf8ToInt(text)
    is_special <- codes < utf8ToInt(" ") | codes %in% utf8ToInt('"\\')
    characters <- ifelse(is_special, sprintf("\\u%04x", codes), intToUtf8(codes, TRUE))
    paste0('"', paste(characters, collapse = ""), '"')
  }

  json <- function(x) {
    if (is.function(x)) return('{"other": "a function"}')
    if (is.matrix(x)) x <- lapply(seq_len(nrow(x)), function(row) as.list(x[row, ]))
    if (is.factor(x)) x <- as.character(x)
    if (is.list(x) || length(x) != 1) {
      items <- vapply(x, json, "")
      return(paste0("[", paste(items, collapse = ", "), "]"))
    }
    if (is.double(x) && is.nan(x)) return("NaN")
    if (is.na(x)) return("null")
    if (is.logical(x)) return(tolower(x))
    if (is.numeric(x)) return(sub("Inf", "Infinity", sprintf("%.17g", as.double(x))))
    quoted(as.character(x))
  }

  failure <- function(error) paste("error:", gsub("\n", " ", conditionMessage(error)))

  input <- file("stdin", "r")
  while (length(line <- readLines(input, 1))) {
    label <- sub("\t.*", "", line)
    call <- sub(".*\t", "", line)
    answer <- tryCatch(json(suppressWarnings(eval(parse(text = call)))), error = failure)
    cat(label, answer, "\n", sep = "")
    flush(stdout())
  }
})
