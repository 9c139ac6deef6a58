#include "glsl/edits.h"

#include <algorithm>
#include <climits>

namespace fogbow::glsl {
namespace {

// Text that knows which of the author's lines it has come to.
struct Printer {
  std::string text = "#version 300 es\n";
  Place place = 2;

  void end_line() {
    text += '\n';
    ++place.line;
  }

  void go_to(Place next) {
    constexpr int kMostBlankLines = 8;
    if (next.file != place.file || next.line < place.line || next.line > place.line + kMostBlankLines) {
      if (!text.ends_with('\n')) end_line();
      append(text, "#line {0} {1}\n", {next.line, next.file});
      place = next;
    }
    while (place.line < next.line) end_line();
  }

  void add(std::string_view lines) {
    text += lines;
    place.line += count_line_breaks(lines);
  }

  void add_comment(const Token& comment) {
    go_to(comment.place);
    add(" ");
    add(comment.text);
    // The space keeps a last backslash from joining the next line on.
    if (comment.text.starts_with("//")) add(comment.text.ends_with('\\') ? " \n" : "\n");
  }
};

}  // namespace

std::string prefixed(std::string_view name) { return std::string(kPrefix).append(name); }

std::string without_prefixes(std::string_view text) {
  std::string plain;
  for (size_t at = text.find(kPrefix); at != text.npos; at = text.find(kPrefix)) {
    plain += text.substr(0, at);
    text.remove_prefix(at + kPrefix.size());
  }
  return plain.append(text);
}

void Edits::replace(int token, const Argument& text) {
  Change& change = changes_[token];
  change.replacement = fill("{0}", {text});
  change.is_replaced = true;
}

void Edits::erase(int first, int last) {
  for (int token = first; token <= last; ++token) replace(token, "");
}

void Edits::replace(const Node& node, const Argument& text) {
  // `text` may view one of the node's own tokens, so they go after it has been copied.
  replace(node.first, text);
  erase(node.first + 1, node.last);
}

void Edits::remove(const Node& node) {
  erase(node);
  const int height = node.height + 1;
  for (int token = node.first; token <= node.last; ++token) {
    const int lowest = token == node.first ? -height : INT_MIN,
              highest = token == node.last ? height : INT_MAX;
    for (Wrapping& each : changes_[token].wrappings) {
      if (each.height >= lowest && each.height <= highest) each.text.clear();
    }
  }
}

void Edits::add_line(int token, Place place, std::string_view text) {
  changes_[token].lines.push_back({place, std::string(text)});
}

void Edits::wrap(const Node& node, const Argument& before, const Argument& after) {
  if (node.last < node.first)
    return wrap(node.first, node.first, INT_MAX, fill("{0}{1}", {before, after}), "");
  wrap(node.first, node.last, node.height + 1, before, after);
}

void Edits::wrap(int token, const Argument& before, const Argument& after) {
  wrap(token, token, 1, before, after);
}

std::string& Edits::wrapping(int token, int height) {
  std::list<Wrapping>& all = changes_[token].wrappings;
  const auto next =
      std::ranges::find_if(all, [height](const Wrapping& each) { return each.height >= height; });
  return (next != all.end() && next->height == height ? next : all.insert(next, {height, ""}))->text;
}

void Edits::wrap(int first, int last, int height, const Argument& before, const Argument& after) {
  std::string& opening = wrapping(first, -height);
  opening = fill("{0}{1}", {before, opening});
  after.append_to(wrapping(last, height));
}

std::string_view Edits::text_of(int token) const {
  const Change* change = changes_.find(token);
  return change && change->is_replaced ? change->replacement : shader_.source.tokens[token].text;
}

void Edits::write(std::string& text, int token, int height) const {
  const std::vector<Token>& tokens = shader_.source.tokens;
  if (!text.empty() && text.back() != '\n' && text.back() != ' ' &&
      needs_space(tokens[token - 1], tokens[token]))
    text += ' ';
  const Change* change = changes_.find(token);
  if (!change) {
    text += tokens[token].text;
    return;
  }
  const auto wrapped = [change](int lowest, int highest) {
    std::string all;
    for (const Wrapping& each : change->wrappings) {
      if (each.height >= lowest && each.height <= highest) all += each.text;
    }
    return all;
  };
  const std::string before = wrapped(-height, 0);
  // What is put between `return` and `(` must not run into the word.
  if (!before.empty() && token > 0 && tokens[token - 1].is_word() && !text.empty() && text.back() > ' ')
    text += ' ';
  append(text, "{0}{1}{2}", {before, text_of(token), wrapped(0, height)});
}

std::string Edits::text_of(const Node& node) const {
  std::string text;
  for (int token = node.first; token <= node.last; ++token) write(text, token, node.height + 1);
  return text;
}

std::string Edits::print(const Surroundings& surroundings) const {
  const Source& source = shader_.source;
  Printer printer;
  if (!surroundings.header.empty()) printer.go_to({1, kAddedFile});
  printer.add(surroundings.header);
  const int footer_line = printer.place.line + 1;

  auto comment = source.comments.begin();
  for (int i = source.start; i < std::ssize(source.tokens); ++i) {
    for (; surroundings.comments && comment != source.comments.end() && comment->next <= i; ++comment) {
      if (comment->live && !erased_comments_.contains(&*comment)) printer.add_comment(comment->token);
    }
    if (const Change* change = changes_.find(i)) {
      for (const Line& line : change->lines) {
        printer.go_to(line.place);
        printer.add(fill(" {0} \n", {line.text}));
      }
    }
    const Token& token = source.tokens[i];
    if (token.kind == Token::Kind::end) break;
    // A macro's body and its arguments take turns, and may stand on different lines.
    const bool goes_back = token.place.file == printer.place.file && token.place.line < printer.place.line;
    if (!goes_back || !token.expanded || printer.text.ends_with('\n')) printer.go_to(token.place);
    write(printer.text, i, INT_MAX);
  }
  if (!surroundings.footer.empty()) printer.go_to({footer_line, kAddedFile});
  printer.add(surroundings.footer);
  if (!printer.text.ends_with('\n')) printer.end_line();
  return std::move(printer.text);
}

}  // namespace fogbow::glsl
