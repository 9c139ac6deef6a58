// A shader as a typed tree, in which every name leads to its declaration.
//
//   const File file{.text = "uniform float k; out vec4 c; void main() { c = vec4(2 * k); }"};
//   const Shader shader = analyse({&file, 1}, {}, diagnostics);
//   for (const Node& node : shader.nodes) if (node.kind == Node::Kind::assignment) …
#pragma once

#include <list>
#include <span>
#include <string_view>
#include <vector>

#include "base/map.h"
#include "glsl/preprocessor.h"
#include "glsl/type.h"

namespace fogbow::glsl {

// No tree is taller, so a walk may recurse. With a stack of 1 MB, it has 2 KB for each level.
inline constexpr int kTallestTree = 500;
inline constexpr int kMostOverloads = 256;

struct Node;

// `attribute` counts as `in`, and `varying` as the stage has it. A parameter is `in` unless it says
// otherwise.
enum class Storage : uint8_t { none, constant, uniform, in, out, inout };

// Something that was declared.
struct Symbol {
  // A block is `uniform Name { … }`. Without an instance name, its members are global variables.
  enum class Kind : uint8_t { variable, parameter, member, function, structure, block };

  Kind kind = Kind::variable;
  std::string_view name;  // empty for a parameter or a struct that has none
  Type type;              // for a function, what it returns
  Storage storage = Storage::none;
  bool flat = false;
  int location = -1;  // from layout(location = …)
  bool global = false;
  Place place;  // of its name
  int token = 0;
  // Its declarator, parameter or structure; or a function's definition, failing that its prototype.
  const Node* node = nullptr;
  std::vector<const Symbol*> members;  // of a struct or block; or a function's parameters
  const Symbol* hides = nullptr;       // what its name meant before: an outer name, or an earlier overload
  int uses = 0;                        // how often the author's code names it, declarations aside

  // Whether it is built in, or the host's.
  bool is_added() const { return place.file == kAddedFile; }
};

struct Node {
  // After each: what `text` is, and the children. Those in brackets may be absent.
  enum class Kind : uint8_t {
    // Expressions.
    literal,     // 1.0, true
    name,        // the variable or parameter, which is `symbol`
    group,       // ( inner
    unary,       // + - ! ~ operand
    increment,   // ++ -- target. It is a prefix if `token == first`
    binary,      // the operator, left, right
    assignment,  // = += … target, value
    select,      // ? condition, then, else
    sequence,    // , operands…
    call,        // the function, arguments…. `symbol` is null for a built-in one
    construct,   // the type, or the { of an initialiser; arguments…
    index,       // [ array, index
    member,      // the member, which is `symbol`; struct
    swizzle,     // xyz; vector
    length,      // length; array
    conversion,  // an implicit one, to `type`; operand, whose tokens it shares

    // Statements.
    empty,       // a lone ; or a part that a `for` leaves out
    expression,  // expression. It ends with its ;
    block,       // { statements…
    if_else,     // if condition, then, [else]
    for_loop,    // for statement, condition, step, body. A loop's condition may be a declaration
    while_loop,  // while condition, body
    do_loop,     // do body, condition
    switch_on,   // switch value, block
    label,       // case or default; [value]
    jump,        // return, break, continue or discard; [value]

    // Declarations. The qualifiers are the tokens before the `type` child.
    file,           // declarations and functions…
    function,       // the name; type, parameters…, [block]
    parameter,      // the name, if any; type, [size]
    declaration,    // type, declarators…
    declarator,     // the name; [size], [initialiser]
    type,           // the type's name; [structure], [size]
    structure,      // a struct's or a block's name; declarations…
    size,           // [ [length]
    qualification,  // qualifiers that declare nothing: `precision highp float;`, `invariant gl_Position;`
  };

  Kind kind = Kind::empty;
  bool constant = false;  // it is a constant expression
  int height = 1;         // above that of every child
  std::string_view text;
  Place place;  // of `text`
  // Indices in Source::tokens: of `text`, and of the node's first and last. With none, `last` is `first - 1`.
  int token = 0, first = 0, last = 0;
  Type type;
  const Symbol* symbol = nullptr;  // that it names or declares
  const Node* parent = nullptr;
  std::vector<const Node*> children;
  // The components of a constant scalar, vector or matrix, column by column. Empty if they were not worked
  // out.
  std::vector<double> value;

  const Node& operator[](size_t index) const { return *children[index]; }
  bool is_expression() const { return kind <= Kind::conversion; }
  const Node* initialiser() const;  // of a declarator, or null
  const Node* body() const;         // of a function, or null for a prototype
  // The nearest node of that kind around this one, or null.
  const Node* enclosing(Kind outer) const;
  // The variable of which this is the whole or a part: `a` for `(a.b[i]).xy`. Null for any other expression.
  const Symbol* variable() const;
  // This, without the brackets and conversions around it.
  const Node& bare() const;
};

struct Shader {
  Source source;
  const Node* root = nullptr;  // the author's file, as far as it could be read
  // The author's nodes, each after its children, so that most work is a plain loop.
  std::list<Node> nodes;
  std::list<Node> host_nodes;
  std::list<Symbol> symbols;  // in order of declaration: built in, the host's, the author's

  // The author's variables at file scope, in order.
  std::vector<const Symbol*> globals() const;
  // The first function of that name that the author defines, or null.
  const Symbol* function(std::string_view name) const;

  // Whether nothing but the declaration of this one variable stands on the line of its name.
  bool has_line_to_itself(const Symbol& variable) const;

  Tokens tokens_of(const Node& node) const;
};

// Reads declarations and works out types. Implicit conversions are those of the file's version, and all that
// any version has if it names none. Each undeclared name and wrong type is an error, and the first mistake of
// syntax ends the reading. What only some drivers refuse is let through.
Shader parse(Source source, Diagnostics& diagnostics);

// Preprocesses and, if that went well, parses.
Shader analyse(Files files, const Options& options, Diagnostics& diagnostics);

// Calls `visit` for a node and all below it, parents first.
void walk(const Node& node, auto&& visit) {
  visit(node);
  for (const Node* child : node.children) walk(*child, visit);
}

}  // namespace fogbow::glsl
