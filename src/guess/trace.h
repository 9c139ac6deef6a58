// How each kind of expression carries what is known of its operands, and what it shows about them.
#pragma once

#include <span>

#include "guess/flow.h"

namespace fogbow::guess {

// Either, or some mixture of the two. Its samples are unknown.
Trace merged(const Flow& flow, const Trace& first, const Trace& second);

Trace constant(const glsl::Node& node);
Trace swizzled(Flow& flow, const glsl::Node& node, Trace vector);
Trace constructed(const Flow& flow, const glsl::Node& node, std::span<const Trace> arguments);
// `node` is a binary operation or a compound assignment.
Trace operated(Flow& flow, const glsl::Node& node, const Trace& left, const Trace& right, glsl::Stage stage);
Trace called_built_in(Flow& flow, const glsl::Node& node, std::span<const Trace> arguments);

// From 0 to 3.
int component_named(char letter);

}  // namespace fogbow::guess
