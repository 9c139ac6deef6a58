// How each kind of expression carries what is known of its operands, and what it shows about them.
#pragma once

#include <span>

#include "guess/flow.h"

namespace fogbow::guess {

// Either, or some mixture of the two. Its samples are unknown.
Lineage merged(const Flow& flow, const Lineage& first, const Lineage& second);

Lineage constant(const glsl::Node& node);
Lineage swizzled(Flow& flow, const glsl::Node& node, Lineage vector);
Lineage constructed(const Flow& flow, const glsl::Node& node, std::span<const Lineage> arguments);
// `node` is a binary operation or a compound assignment.
Lineage operated(Flow& flow, const glsl::Node& node, const Lineage& left, const Lineage& right,
                 glsl::Stage stage);
Lineage called_built_in(Flow& flow, const glsl::Node& node, std::span<const Lineage> arguments);

}  // namespace fogbow::guess
