// The macros that are defined at some point of a file, and their expansion. Private to the preprocessor.
#pragma once

#include "base/map.h"
#include "glsl/preprocessor.h"

namespace fogbow::glsl {

class Macros {
 public:
  Macros(Spellings& spellings, Diagnostics& diagnostics) : spellings_(spellings), diagnostics_(diagnostics) {}

  // `definition` is what follows #define.
  void define(Tokens definition, Place place);
  void undefine(std::string_view name) { macros_[name].is_defined = false; }
  bool defines(std::string_view name);

  // Appends `input` to `output` with its macros expanded. Comments pass through, in their order.
  void expand(Tokens input, std::vector<Token>& output);
  // The value of what follows #if. Names that are left count as 0, and are added to `undefined`.
  bool holds(Tokens condition, Place place, std::vector<Token>& undefined);

  // Counts tokens against kMostExpandedTokens.
  void spend(size_t count, Place place);
  // Reports a limit that was passed. Nothing is expanded after that.
  void give_up(Place place, Phrase phrase, int limit);
  bool gave_up() const { return gave_up_; }

 private:
  struct Macro {
    int parameters = -1;  // -1 if it is used without brackets
    std::vector<Token> body;
    std::vector<int> slots;  // for each token of the body, the parameter that it names or -1
    bool is_defined = false;
    bool expanding = false;
  };
  struct Stream;
  using ArgumentTokens = std::vector<std::vector<Token>>;

  Macro* find(const std::string_view& name);  // null if it is not defined
  bool read_arguments(Stream& stream, const Macro& macro, const Token& use, ArgumentTokens& arguments);
  std::vector<Token> substitute(const Macro& macro, const Token& use, const ArgumentTokens& arguments);
  void paste(std::vector<Token>& tokens, size_t right);
  void read_defined(Stream& stream, Token& token);

  Spellings& spellings_;
  Diagnostics& diagnostics_;
  Map<std::string_view, Macro> macros_;
  size_t spent_ = 0;
  int depth_ = 0;
  bool in_condition_ = false;
  bool gave_up_ = false;
};

}  // namespace fogbow::glsl
