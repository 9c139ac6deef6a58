#include "glsl/conditions.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace fogbow {
namespace {

// Kleene's three-valued logic: "and" is the minimum, "or" the maximum.
enum Truth { no, maybe, yes };

Truth negate(Truth truth) { return static_cast<Truth>(yes - truth); }

class Condition {
 public:
  Condition(Tokens tokens, std::span<const Switch> switches) : tokens_(tokens), switches_(switches) {
    skip_comments();
  }

  Truth evaluate() {
    const Truth truth = any_of(0);
    return tokens_.empty() ? truth : maybe;
  }

  Truth defined() {
    const std::string_view name = take();
    for (const Switch& known : switches_) {
      if (known.name == name) return known.defined ? yes : no;
    }
    return name == "GL_ES" || name == "GL_FRAGMENT_PRECISION_HIGH" ? yes : maybe;
  }

 private:
  static constexpr int kDeepest = 16;

  void skip_comments() {
    while (!tokens_.empty() && tokens_[0].kind == TokenKind::comment) tokens_ = tokens_.subspan(1);
  }

  std::string_view take() {
    if (tokens_.empty()) return {};
    const std::string_view text = tokens_[0].text;
    tokens_ = tokens_.subspan(1);
    skip_comments();
    return text;
  }

  bool accept(std::string_view text) {
    return !tokens_.empty() && tokens_[0].text == text && !take().empty();
  }

  // What follows __VERSION__, such as `>= 130`.
  Truth version_comparison() {
    const std::string_view relation = take();
    const bool or_equal = accept("=");
    const std::string_view number = take();
    int version = 0;
    std::from_chars(number.data(), number.data() + number.size(), version);
    if (version == 0 || !std::string_view("< > = !").contains(relation)) return maybe;
    const bool holds = version == 300 ? or_equal && relation != "!"
                                      : relation == "!" || relation == (version < 300 ? ">" : "<");
    return holds ? yes : no;
  }

  Truth operand(int depth) {
    if (depth > kDeepest) return maybe;
    if (accept("!")) return negate(operand(depth + 1));
    if (accept("(")) {
      const Truth truth = any_of(depth + 1);
      return accept(")") ? truth : maybe;
    }
    if (accept("defined")) {
      const bool bracketed = accept("(");
      const Truth truth = defined();
      return !bracketed || accept(")") ? truth : maybe;
    }
    if (accept("__VERSION__")) return version_comparison();
    const std::string_view text = take();
    return text == "0" ? no : text == "1" ? yes : maybe;
  }

  Truth all_of(int depth) {
    Truth truth = operand(depth);
    while (accept("&") && accept("&")) truth = std::min(truth, operand(depth));
    return truth;
  }

  Truth any_of(int depth) {
    Truth truth = all_of(depth);
    while (accept("|") && accept("|")) truth = std::max(truth, all_of(depth));
    return truth;
  }

  Tokens tokens_;
  std::span<const Switch> switches_;
};

// One #if … #endif chain.
struct Chain {
  bool reachable;
  Truth taken = no;  // whether any branch so far was taken
  bool live = true;  // whether the current branch may be
  bool certain = true;
  std::vector<size_t> decided;  // tokens of its directives so far, which a later unknown condition needs back
};

}  // namespace

std::vector<Fate> resolve_conditions(Tokens tokens, std::span<const Switch> switches) {
  std::vector<Fate> fates;
  std::vector<Chain> open;
  while (fates.size() < tokens.size()) {
    const Tokens rest = tokens.subspan(fates.size());
    const bool live = open.empty() || open.back().live;
    Fate fate = live ? Fate::kept : Fate::dropped;
    if (rest[0].kind != TokenKind::hash) {
      fates.push_back(fate);
      continue;
    }

    const Tokens unit = directive_at(rest);
    const std::string_view name = unit.size() > 1 ? unit[1].text : "";
    const bool opens = name == "if" || name == "ifdef" || name == "ifndef";
    if (opens) open.push_back({.reachable = live});
    if (!open.empty() && (opens || name == "elif" || name == "else" || name == "endif")) {
      Chain& chain = open.back();
      Condition condition(unit.subspan(2), switches);
      const Truth truth = name == "ifdef"                  ? condition.defined()
                          : name == "ifndef"               ? negate(condition.defined())
                          : name == "if" || name == "elif" ? condition.evaluate()
                                                           : yes;
      chain.live = chain.reachable && chain.taken != yes && truth != no;
      chain.certain = chain.certain && (truth != maybe || chain.taken == yes);
      chain.taken = std::max(chain.taken, truth);
      fate = !chain.reachable ? Fate::dropped : chain.certain ? Fate::decided : Fate::kept;
      for (size_t i = 0; i < unit.size() && fate == Fate::decided; ++i)
        chain.decided.push_back(fates.size() + i);
      if (fate == Fate::kept) {
        for (const size_t earlier : std::exchange(chain.decided, {})) fates[earlier] = Fate::kept;
      }
      if (name == "endif") open.pop_back();
    }
    for (size_t i = 0; i < unit.size(); ++i) fates.push_back(fate);
  }
  // The compiler should see, and report, a chain that is never closed.
  for (const Chain& chain : open) {
    for (const size_t unclosed : chain.decided) fates[unclosed] = Fate::kept;
  }
  return fates;
}

bool names_a_stage(Tokens tokens) {
  return std::ranges::any_of(tokens,
                             [](const Token& token) { return token.in_directive && token.text == "VERTEX"; });
}

}  // namespace fogbow
