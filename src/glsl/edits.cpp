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
      text += fill("#line {0} {1}\n", {std::to_string(next.line), std::to_string(next.file)});
      place = next;
    }
    while (place.line < next.line) end_line();
  }

  void add(std::string_view lines) {
    text += lines;
    place.line += static_cast<int>(std::ranges::count(lines, '\n'));
  }

  void add_comment(std::string_view comment, Place at) {
    if (comment.empty()) return;
    go_to(at);
    add(" ");
    add(comment);
    // The space keeps a last backslash from joining the next line on.
    if (comment.starts_with("//")) add(comment.ends_with('\\') ? " \n" : "\n");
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

void Edits::erase(int first, int last) {
  for (int token = first; token <= last; ++token) replace(token, "");
}

void Edits::replace(const Node& node, std::string_view text) {
  const std::string kept(text);  // `text` may view one of the node's own tokens
  erase(node);
  replace(node.first, kept);
}

void Edits::remove(const Node& node) {
  erase(node);
  wrapped_.erase(wrapped_.lower_bound({node.first, -node.height - 1}),
                 wrapped_.upper_bound({node.last, node.height + 1}));
}

void Edits::add_line(int token, Place place, std::string_view text) {
  lines_[token].push_back({place, std::string(text)});
}

void Edits::wrap(const Node& node, std::string_view before, std::string_view after) {
  if (node.last < node.first)
    return wrap(node.first, node.first, INT_MAX, fill("{0}{1}", {before, after}), "");
  wrap(node.first, node.last, node.height + 1, before, after);
}

void Edits::wrap(int token, std::string_view before, std::string_view after) {
  wrap(token, token, 1, before, after);
}

void Edits::wrap(int first, int last, int height, std::string_view before, std::string_view after) {
  if (!before.empty()) wrapped_[{first, -height}].insert(0, before);
  if (!after.empty()) wrapped_[{last, height}] += after;
}

std::string_view Edits::text_of(int token) const {
  const auto found = replaced_.find(token);
  return found == replaced_.end() ? shader_.source.tokens[token].text : found->second;
}

void Edits::append(std::string& text, int token, int height) const {
  const std::vector<Token>& tokens = shader_.source.tokens;
  auto around = wrapped_.lower_bound({token, -height});
  const auto append_up_to = [&](int limit) {
    for (; around != wrapped_.end() && around->first <= std::pair(token, limit); ++around)
      text += around->second;
  };
  if (!text.empty() && text.back() != '\n' && text.back() != ' ' &&
      needs_space(tokens[token - 1], tokens[token]))
    text += ' ';
  // What is put between `return` and `(` must not run into the word.
  const bool follows_word = token > 0 && tokens[token - 1].is_word() && !text.empty() && text.back() > ' ';
  if (follows_word && around != wrapped_.end() && around->first < std::pair(token, 0)) text += ' ';
  append_up_to(0);
  text += text_of(token);
  append_up_to(height);
}

std::string Edits::text_of(const Node& node) const {
  std::string text;
  for (int token = node.first; token <= node.last; ++token) append(text, token, node.height + 1);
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
      const auto changed = comments_.find(&*comment);
      if (comment->live)
        printer.add_comment(changed == comments_.end() ? comment->token.text : changed->second,
                            comment->token.place);
    }
    if (const auto added = lines_.find(i); added != lines_.end()) {
      for (const Line& line : added->second) {
        printer.go_to(line.place);
        printer.add(fill(" {0} \n", {line.text}));
      }
    }
    const Token& token = source.tokens[i];
    if (token.kind == Token::Kind::end) break;
    // A macro's body and its arguments take turns, and may stand on different lines.
    const bool goes_back = token.place.file == printer.place.file && token.place.line < printer.place.line;
    if (!goes_back || !token.expanded || printer.text.ends_with('\n')) printer.go_to(token.place);
    append(printer.text, i, INT_MAX);
  }
  if (!surroundings.footer.empty()) printer.go_to({footer_line, kAddedFile});
  printer.add(surroundings.footer);
  if (!printer.text.ends_with('\n')) printer.end_line();
  return std::move(printer.text);
}

}  // namespace fogbow::glsl
