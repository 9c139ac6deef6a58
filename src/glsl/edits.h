// Changes to a shader, made on its expanded tokens, so that they reach into macros and included files alike.
#pragma once

#include <string>
#include <string_view>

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
  void replace(int token, const Argument& text);
  void erase(int first, int last);
  void erase(const Node& node) { erase(node.first, node.last); }
  void replace(const Node& node, const Argument& text);

  // Whatever the order of the calls, what is wrapped around a node encloses what is wrapped around its
  // children. Around one node, a later call encloses an earlier one.
  void wrap(const Node& node, const Argument& before, const Argument& after);
  // Like wrapping a node of one token, within any other.
  void wrap(int token, const Argument& before, const Argument& after);

  // Erases a node with all that is wrapped around it and its parts.
  void remove(const Node& node);
  // Puts a line of its own before a token. It counts as the line `place`.
  void add_line(int token, Place place, std::string_view text);

  void erase(const Comment& comment) { erased_comments_.insert(&comment); }

  // As edited so far: a token without what is wrapped around it, and a node on one line.
  std::string_view text_of(int token) const;
  std::string text_of(const Node& node) const;

  // The whole shader as GLSL ES 3.00, with no macro left. Its only directives are #version and #line, by
  // which each token keeps its file and line, for a driver and for `Options::obeys_line`.
  std::string print(const Surroundings& surroundings = {}) const;

 private:
  // What goes before a token has the negative height of its node, and what goes after it the height.
  struct Wrapping {
    int height;
    std::string text;
  };
  struct Line {
    Place place;
    std::string text;
  };
  struct Change {
    bool is_replaced = false;
    std::string replacement;
    std::list<Wrapping> wrappings;  // by height, which is the order of printing
    std::list<Line> lines;
  };

  std::string& wrapping(int token, int height);
  void wrap(int first, int last, int height, const Argument& before, const Argument& after);
  // Appends a token with what is wrapped around it, up to that height.
  void write(std::string& text, int token, int height) const;

  const Shader& shader_;
  Map<int, Change> changes_;  // by token
  Set<const Comment*> erased_comments_;
};

}  // namespace fogbow::glsl
