#include "probe/pieces.h"

#include <algorithm>
#include <ranges>

#include "syntax/constants.h"

namespace fogbow {
namespace {

constexpr int kLongestArray = 32;
constexpr int kMostSteps = 64;
constexpr size_t kLongestPath = 256;

// 0 if it is not an array, and -1 if its length is unknown or too great.
int length_of(const Code& code, const Declaration& declaration) {
  if (declaration.size == kNone) return 0;
  const int close = code[declaration.size].partner;
  double length = constant_value(code, declaration.size + 1, close).value_or(-1);
  if (close == declaration.size + 1 && code[declaration.end - 1].text == ")") {
    length = 1;
    for (int i = code[declaration.end - 1].partner + 1; i < declaration.end - 1 && length <= kLongestArray;
         i = std::max(i, code[i].partner) + 1)
      length += code[i].text == ",";
  }
  return length >= 1 && length <= kLongestArray ? static_cast<int>(length) : -1;
}

}  // namespace

Pieces::Pieces(const Code& code) : code_(code) {
  std::unordered_map<std::string_view, int> definitions;
  for (const Declaration& member : code.declarations) {
    const Lexeme& name = code[member.name];
    if (code[name.scope - 2].text != "struct" || name.conditional != code[name.scope].conditional) continue;
    const std::string_view type = code[name.scope - 1].text;
    std::vector<const Declaration*>& members = members_[type];
    // Of two structs with one name, only the compiler knows which is meant.
    if (definitions.try_emplace(type, name.scope).first->second != name.scope) {
      members.clear();
    } else if (members.size() < kMostSteps) {
      members.push_back(&member);
    }
  }
}

std::vector<Piece> Pieces::of(const Declaration& declaration) const {
  std::vector<Piece> pieces;
  std::vector<std::pair<std::string, const Declaration*>> stack = {{"", &declaration}};
  for (int step = 0; step < kMostSteps && !stack.empty(); ++step) {
    const auto [owner, current] = stack.back();
    stack.pop_back();
    const std::string_view name = code_[current->name].text, type = code_.type_of(*current);
    const int length = length_of(code_, *current);
    if (length < 0 || owner.size() + name.size() > kLongestPath) continue;
    const std::string path = owner + std::string(name);
    if (const auto shape = numeric_type(type)) pieces.push_back({path, type, *shape, length});
    const auto members = members_.find(type);
    if (members == members_.end()) continue;
    const int count =
        std::max(1, std::min<int>(length, kMostSteps / std::max<size_t>(1, members->second.size())));
    for (int i = count - 1; i >= 0; --i) {
      const std::string element = length > 0 ? path + "[" + std::to_string(i) + "]." : path + ".";
      for (const Declaration* member : members->second | std::views::reverse)
        stack.emplace_back(element, member);
    }
  }
  return pieces;
}

}  // namespace fogbow
