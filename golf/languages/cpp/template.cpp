{code}
// The headers come after the entry, which must include what it needs. No name here is short
// enough to be one of its macros.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>
namespace golf {
struct Misfit {};
const char* rest;  // the part of the call that has not been read
bool skip(char mark) {
  while (*rest == ' ' || *rest == ',') rest++;
  if (*rest != mark) return false;
  rest++;
  return true;
}
void expect(char mark) {
  if (!skip(mark)) throw Misfit();
}

// An overload with a decltype serves each type for which that compiles.
void read(std::string& text) {
  expect('"');
  while (*rest != '"') {
    if (*rest == '\\') {  // then come a u and four digits
      text += std::stoi(std::string(rest + 2, 4), 0, 16);
      rest += 6;
    } else {
      text += *rest++;
    }
  }
  rest++;
}
void read(char*& text) {
  auto* kept = new std::string;
  read(*kept);
  text = &(*kept)[0];
}
void read(const char*& text) { read(const_cast<char*&>(text)); }
void read(bool& truth) {
  truth = skip('t');
  if (!truth) expect('f');
  while (*rest >= 'a') rest++;
}
void read(char& letter) {
  std::string text;
  read(text);
  if (text.size() != 1) throw Misfit();
  letter = text[0];
}
template <class Sort> auto read(Sort& number) -> decltype(void(number * 1)) {
  char* end;
  skip(' ');
  long double exact = std::strtold(rest, &end);
  number = exact;
  if (end == rest || (std::is_integral<Sort>::value && number != exact)) throw Misfit();
  rest = end;
}
template <class List> auto read(List& list) -> decltype(void(list.begin()));
template <class Item> void read(Item*& items) {
  auto* kept = new std::vector<typename std::remove_const<Item>::type>;
  read(*kept);
  items = kept->data();
}
template <class List> auto read(List& list) -> decltype(void(list.begin())) {
  expect('[');
  while (!skip(']')) {
    typename List::value_type item{};
    read(item);
    list.insert(list.end(), item);
  }
}

std::string json(const std::string& text) {
  std::string written = "\"";
  for (unsigned char code : text) {
    if (code < ' ' || code == '"' || code == '\\') {
      char escape[8];
      std::sprintf(escape, "\\u%04x", code);
      written += escape;
    } else {
      written += code;
    }
  }
  return written + '"';
}
std::string json(const char* text) { return text ? json(std::string(text)) : "null"; }
std::string json(char letter) { return json(std::string(1, letter)); }
std::string json(bool truth) { return truth ? "true" : "false"; }
template <class Sort> auto json(Sort number) -> decltype(void(number * 1), std::string()) {
  if (number != number) return "NaN";
  if (number - number != 0) return number > 0 ? "Infinity" : "-Infinity";
  char digits[48];
  const char* format = std::is_floating_point<Sort>::value ? "%.17Lg" : "%.0Lf";
  std::sprintf(digits, format, (long double)number);
  return digits;
}
template <class Item> auto json(Item*)
    -> decltype(void(Item() * 1), typename std::enable_if<sizeof(Item) != 1, std::string>::type()) {
  return "{\"other\": \"a pointer\"}";
}
template <class List> auto json(const List& list) -> decltype(void(list.begin()), std::string()) {
  std::string items;
  for (typename List::value_type item : list) items += (items.empty() ? "" : ", ") + json(item);
  return "[" + items + "]";
}
template <class Sort> auto json(const Sort&) -> decltype(void(&Sort::operator()), std::string()) {
  return "{\"other\": \"a function\"}";
}

// In `call, Answer()` this comma takes the call's value. A void call gets the built-in one: null.
struct Answer { std::string text = "null"; };
template <class Sort> Answer operator,(const Sort& value, Answer) { return {json(value)}; }
template <class Sort> typename std::decay<Sort>::type type_of(void (*)(Sort));

std::string answer() {
  expect('[');
{declarations}
  expect(']');
  int watched = std::atoi(rest);
  Answer returned = ({call}, Answer());
{watching}
  return returned.text;
}
}

int main() {
  while (true) {
    std::string line;
    for (int code = std::getchar(); code != '\n'; code = std::getchar()) {
      if (code == EOF) return 0;
      line += code;
    }
    golf::rest = &line[line.find('\t') + 1];
    std::string answer;
    try { answer = golf::answer(); }
    catch (golf::Misfit) { answer = "misfit: it takes other arguments"; }
    catch (std::exception& error) { answer = std::string("error: ") + error.what(); }
    catch (...) { answer = "error: it threw an exception"; }
    std::printf("%s%s\n", line.substr(0, line.find('\t')).c_str(), answer.c_str());
    std::fflush(stdout);
  }
}
