// Changes to a shader, made on its expanded tokens, so that they reach into macros and included files alike.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "glsl/tree.h"

namespace fogbow::glsl {

// Starts every name that Fogbow adds to a shader. Before one of the author's names, it marks a renaming.
inline constexpr std::string_view kPrefix = "fogbow_";

std::string prefixed(std::string_view name);
// `text` with renamed names as the author wrote them.
std::string without_prefixes(std::string_view text);

// What `Edits::print` puts around the author's code: whole lines, which count as lines of kAddedFile.
struct Surroundings {
  std::string_view header;  // after the #version line
  std::string_view footer;
  bool comments = false;  // whether to keep those of the branches that are taken
};

// No text that is put in may hold a line break.
class Edits {
 public:
  explicit Edits(const Shader& shader) : shader_(shader) {}

  // These change tokens, and leave what is wrapped around them.
  void replace(int token, std::string_view text) { replaced_[token] = text; }
  void erase(int first, int last);
  void erase(const Node& node) { erase(node.first, node.last); }
  void replace(const Node& node, std::string_view text);

  // Whatever the order of the calls, what is wrapped around a node encloses what is wrapped around its
  // children. Around one node, a later call encloses an earlier one.
  void wrap(const Node& node, std::string_view before, std::string_view after);
  // Like wrapping a node of one token, within any other.
  void wrap(int token, std::string_view before, std::string_view after);

  // Erases a node with all that is wrapped around it and its parts.
  void remove(const Node& node);
  // Puts a line of its own before a token. It counts as the line `place`.
  void add_line(int token, Place place, std::string_view text);

  // An empty text leaves the comment out.
  void replace(const Comment& comment, std::string_view text) { comments_[&comment] = text; }

  // As edited so far: a token without what is wrapped around it, and a node on one line.
  std::string_view text_of(int token) const;
  std::string text_of(const Node& node) const;

  // The whole shader as GLSL ES 3.00, with no macro left. Its only directives are #version and #line, by
  // which each token keeps its file and line, for a driver and for `Options::obeys_line`.
  std::string print(const Surroundings& surroundings = {}) const;

 private:
  void wrap(int first, int last, int height, std::string_view before, std::string_view after);
  // Appends a token with what is wrapped around it, up to that height.
  void append(std::string& text, int token, int height) const;

  const Shader& shader_;
  std::unordered_map<int, std::string> replaced_;
  std::unordered_map<const Comment*, std::string> comments_;
  // By token, and then in the order of printing: the negative height for what goes before, the height for
  // after.
  std::map<std::pair<int, int>, std::string> wrapped_;
  struct Line {
    Place place;
    std::string text;
  };
  std::unordered_map<int, std::vector<Line>> lines_;
};

}  // namespace fogbow::glsl
