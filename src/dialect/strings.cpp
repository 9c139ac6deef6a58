// Reads shaders out of the string literals of C, Java or JavaScript, as posts print them. Each stays on its
// lines.
#include <algorithm>
#include <vector>

#include "base/map.h"
#include "dialect/wrappers.h"

namespace fogbow {
namespace {

// Literals with nothing between them but spaces, comments, `+`, `,` and `\`.
struct Joined {
  int line;                 // of the first
  std::string text;         // in which a line break of the file is \n, and any other \r
  bool line_ended = false;  // by an escape, which has not been written yet

  void add(char c) {
    if (line_ended && c != '\n') text += '\r';
    line_ended = false;
    text += c;
  }
  bool is_shader() const {
    return text.contains("main") && text.contains('(') && text.contains('{') && text.contains(';');
  }
};

// How a literal opens and closes.
struct Quotes {
  size_t opening = 0;
  std::string closing;
  bool raw = false;
};

Quotes quotes_at(std::string_view rest) {
  if (rest.starts_with("R\"")) {
    const size_t bracket = rest.substr(0, 20).find('(');
    if (bracket != rest.npos) return {bracket + 1, fill("){0}\"", {rest.substr(2, bracket - 2)}), true};
  }
  if (rest.starts_with("\"\"\"")) return {3, "\"\"\""};
  return std::string_view("\"'`").contains(rest[0]) ? Quotes{1, {rest[0]}} : Quotes();
}

class LiteralReader {
 public:
  explicit LiteralReader(std::string_view text) : rest_(text) {}

  // False if the text is GLSL, or Markdown.
  bool read() {
    while (!rest_.empty()) {
      if (rest_.starts_with("```")) return false;
      if (rest_.starts_with("//") || rest_.starts_with("/*")) {
        read_comment();
      } else if (const Quotes quotes = quotes_at(rest_); quotes.opening > 0) {
        read_literal(quotes);
      } else {
        if (rest_[0] == '\n' && is_open_) joined.back().add('\n');
        is_open_ &=
            std::string_view(" \t\r\n+,\\@").contains(rest_[0]) || (rest_[0] == ';' && (has_ended_ = true));
        if (rest_[0] == '\n' && has_ended_) is_open_ = false;
        take(1);
      }
    }
    return true;
  }

  std::vector<Joined> joined;
  std::vector<Joined> annotations;  // that stand outside the literals

 private:
  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    line_ += count_line_breaks(taken);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  // One beside a literal is kept: it may be a label or an annotation.
  void read_comment() {
    const bool is_line = rest_[1] == '/';
    const int line = line_;
    const std::string_view comment =
        take(is_line ? rest_.find('\n') : std::min(rest_.find("*/", 2), rest_.size()) + 2);
    if (is_open_) {
      joined.back().text += comment;
    } else if (comment.starts_with("//!")) {
      annotations.push_back({line, std::string(comment)});
    }
  }

  void read_literal(const Quotes& quotes) {
    if (!is_open_ || has_ended_) joined.push_back({.line = line_});
    Joined& literal = joined.back();
    is_open_ = true;
    has_ended_ = false;
    take(quotes.opening);
    const bool spans_lines = quotes.closing.size() > 1 || quotes.closing == "`";
    while (!rest_.empty() && !rest_.starts_with(quotes.closing)) {
      if (rest_[0] == '\n' && !spans_lines) return;
      const char c = take(1)[0];
      const char escaped = c == '\\' && !quotes.raw && !rest_.empty() ? take(1)[0] : '\0';
      if (escaped == 'n') {
        literal.line_ended = true;
      } else if (escaped != '0' && escaped != 'r') {
        // Spaces after an escaped line break would only part it from the file's.
        if (c != ' ' || !literal.line_ended) literal.add(escaped == 't' ? '\t' : escaped ? escaped : c);
      }
    }
    take(quotes.closing.size());
  }

  std::string_view rest_;
  int line_ = 1;
  bool is_open_ = false;    // another literal would join the last
  bool has_ended_ = false;  // a semicolon followed it on this line
};

}  // namespace

std::optional<std::string> from_strings(std::string_view text, Diagnostics& diagnostics) {
  LiteralReader reader(text);
  if (text.find_first_of("\"'`") == text.npos || !reader.read()) return std::nullopt;
  std::erase_if(reader.joined, [](const Joined& joined) { return !joined.is_shader(); });
  if (reader.joined.empty()) return std::nullopt;

  const bool is_pair = reader.joined.size() > 1;
  std::vector<Joined> parts = std::move(reader.annotations);
  bool has_stage[2] = {};
  for (const Joined& shader : reader.joined) {
    const bool is_vertex = shader.text.contains("gl_Position");
    if (std::exchange(has_stage[is_vertex], true)) {
      diagnostics.warn(shader.line, "strings-more");
      continue;
    }
    diagnostics.note(shader.line, "strings");
    const std::string code = fill(!is_pair    ? "{0}\r"
                                  : is_vertex ? "#ifdef VERTEX\r{0}\r#endif\r"
                                              : "#ifdef FRAGMENT\r{0}\r#endif\r",
                                  {shader.text});
    parts.push_back({shader.line, code});
  }
  sort_by(parts, [](const Joined& part) { return part.line; });
  std::string result;
  int line = 1;
  for (const Joined& part : parts) {
    for (; line < part.line; ++line) result += '\n';
    result += part.text;
    line += count_line_breaks(part.text);
  }
  return result;
}

}  // namespace fogbow
