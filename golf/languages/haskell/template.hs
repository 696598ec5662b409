{pragmas}
import qualified Control.Exception as Golf'
import qualified Data.Ratio as Golf'
import qualified System.IO as Golf'
{code}
data Value' = Word' String | Text' String | List' [Value']
instance Read Value' where
  readsPrec _ text = case dropWhile (== ' ') text of
    start@('"' : _) -> [(Text' chars, rest) | (chars, rest) <- reads start]
    start@('[' : _) -> [(List' items, rest) | (items, rest) <- readList start]
    start -> [(Word' word, rest) | (word@(_ : _), rest) <- [break (`elem` ",]") start]]

class Given' a where given' :: Value' -> Maybe a
word' :: Read a => Value' -> Maybe a
word' (Word' word) | [(it, "")] <- reads word = Just it
word' _ = Nothing
instance Given' Int where given' = word'
instance Given' Integer where given' = word'
instance Given' Float where given' = word'
instance Given' Double where given' = word'
instance Given' Bool where given' = word'
instance Given' Char where
  given' (Text' [char]) = Just char
  given' _ = Nothing
instance Given' a => Given' [a] where
  given' (List' items) = mapM given' items
  given' (Text' chars) = mapM (given' . Text' . pure) chars
  given' _ = Nothing
instance (Given' a, Given' b) => Given' (a, b) where
  given' (List' [a, b]) = (,) <$> given' a <*> given' b
  given' _ = Nothing

class Answer' a where
  json' :: a -> String
  jsonList' :: [a] -> String
  jsonList' items = "[" ++ drop 2 (concatMap ((", " ++) . json') items) ++ "]"
instance Answer' Int where json' = show
instance Answer' Integer where json' = show
instance Answer' Float where json' = show
instance Answer' Double where json' = show
instance Answer' () where json' _ = "null"
instance Answer' Bool where json' truth = if truth then "true" else "false"
instance Answer' Ordering where json' = show . show
instance Answer' Char where
  json' char = jsonList' [char]
  jsonList' chars = '"' : concatMap escaped chars ++ "\"" where
    escaped char
      | char >= ' ' && char /= '"' && char /= '\\' = [char]
      | otherwise = "\\u00" ++ hex (fromEnum char)
    hex code = map ("0123456789abcdef" !!) [code `div` 16, code `mod` 16]
instance Answer' a => Answer' [a] where json' = jsonList'
instance Answer' a => Answer' (Maybe a) where json' = maybe "null" json'
instance (Answer' a, Answer' b) => Answer' (a, b) where
  json' (a, b) = "[" ++ json' a ++ ", " ++ json' b ++ "]"
instance (Answer' a, Answer' b, Answer' c) => Answer' (a, b, c) where
  json' (a, b, c) = "[" ++ json' a ++ ", " ++ tail (json' (b, c))
instance Show a => Answer' (Golf'.Ratio a) where
  json' ratio = "{\"number\": \"" ++ fraction ++ "\"}" where
    fraction = show (Golf'.numerator ratio) ++ "/" ++ show (Golf'.denominator ratio)

answer' :: String -> IO String
answer' call' = case [Just ({function} :: {type}) {arguments} | (List' [{names}], "") <- reads call'] of
  [Just result] -> do
    text <- json' <$> {action} result
    -- The judge takes no longer answer, and an endless one would only fill the memory.
    Golf'.evaluate (foldr seq () (take 10000000 text))
    return text
  _ -> return "misfit: it takes other arguments"

failure' :: Golf'.SomeException -> String
failure' cause = "error: " ++ takeWhile (/= '\n') (show cause)

main = do
  mapM_ (`Golf'.hSetEncoding` Golf'.utf8) [Golf'.stdin, Golf'.stdout]
  requests <- lines <$> getContents
  flip mapM_ requests $ \request -> do
    let (label, _ : call) = break (== '\t') request
    answer <- answer' call `Golf'.catch` (return . failure')
    putStrLn (label ++ answer)
    Golf'.hFlush Golf'.stdout
