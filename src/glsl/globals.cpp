#include "glsl/globals.h"

#include <utility>

namespace fogbow {
namespace {

bool is_storage(std::string_view word) {
  return word == "uniform" || word == "in" || word == "out" || word == "attribute" || word == "varying";
}

// A declaration that is being read. Its type and name are the last two words before a , ; = or (.
struct Declaration {
  const char* start = nullptr;
  Global global{};
  size_t first = 0;       // index of its first name among the results
  bool listed = false;    // a comma was passed, so the type is known
  bool assigned = false;  // within an initialiser

  void take(const Token& word) {
    if (is_storage(word.text)) {
      global.storage = word.text;
      global.qualifiers = {start, word.text.data() + word.text.size()};
    }
    if (!listed) global.type = global.name;
    global.name = word.text;
    global.line = word.line;
  }
};

}  // namespace

std::vector<Global> find_globals(Tokens tokens) {
  std::vector<Global> found;
  Declaration current;
  int depth = 0;
  std::string_view previous[2];
  const char* parameters = nullptr;  // where those of the last function start, until they end
  for (const Token& token : tokens) {
    if (token.in_directive || token.kind == TokenKind::comment) continue;
    if (!current.start) current = {.start = token.text.data(), .first = found.size()};
    Global& global = current.global;
    const char symbol = token.kind == TokenKind::symbol ? token.text[0] : '\0';

    if (depth > 0) {
      if (token.kind == TokenKind::number && previous[1] == "location" && previous[0] == "=")
        global.location = token.text;
    } else if (token.kind == TokenKind::word && !current.assigned) {
      current.take(token);
    } else if (symbol == '(' && global.storage.empty() && !current.assigned && global.name != "layout") {
      found.push_back(global);
      parameters = token.text.data() + 1;
    } else if (symbol == ',' || symbol == ';') {
      if (!global.storage.empty() && !is_storage(global.name) && !is_storage(global.type))
        found.push_back(global);
      current.listed = true;
      current.assigned = global.array = false;
    }
    if (depth == 0 && symbol == '=') current.assigned = true;
    if (depth == 0 && symbol == '[') global.array = true;
    if (symbol == '(' || symbol == '[' || symbol == '{') ++depth;
    if ((symbol == ')' || symbol == ']' || symbol == '}') && depth > 0) --depth;
    if (depth == 0 && parameters)
      found.back().parameters = {std::exchange(parameters, nullptr), token.text.data()};

    if (depth == 0 && (symbol == ';' || symbol == '}')) {
      for (size_t i = current.first; i < found.size(); ++i) found[i].last_line = token.line;
      current.start = nullptr;
    }
    previous[1] = previous[0];
    previous[0] = token.text;
  }
  return found;
}

}  // namespace fogbow
