// The parts of the parser that read a frame: its passes, objects, state and textures. Private to this folder.
#pragma once

#include <functional>

#include "parser/reader.h"

namespace fogbow {

// frame.cpp
void read_frame(Reader& reader, const Branch& step);

// words.cpp
struct Word {
  const char* spelling;
  int meaning;
};
using Vocabulary = std::span<const Word>;
inline constexpr Word kTruths[] = {{"false", 0}, {"true", 1}};

// `meaning` reports a word that it does not know. A combobox's options are such words, and a checkbox's are
// false and true.
Operand read_word(Reader& reader, std::string_view word, const std::function<int(std::string_view)>& meaning);
Operand read_word(Reader& reader, std::string_view word, Place place, Vocabulary vocabulary);
// The word of an option, or `fallback` without the option.
Operand read_word(Reader& reader, const Annotation& annotation, const char* option, Vocabulary vocabulary,
                  int fallback);
// Appends the numbers of an option, such as "1, height, 0": as many as `fallback` has. One stands for them
// all.
void add_numbers(Reader& reader, const Annotation& annotation, const char* option,
                 std::initializer_list<double> fallback, Operands& operands);
Operand read_number(Reader& reader, const Annotation& annotation, const char* option, double fallback);
// Every value that a word can have.
std::vector<int> meanings_of(const Operand& word);

// objects.cpp
bool declares_object(const Annotation& annotation);
std::string object_name(const Annotation& annotation);
// `annotation` is null in a pass that declares no object. A scene may be several.
std::vector<Object> read_objects(Reader& reader, const Branch& branch, const Annotation* annotation,
                                 bool tables_are_objects);

// scene.cpp: each adds its controls the first time.
void need_camera(Reader& reader, const Branch& step, Place place, bool grounded = false);
void need_light(Reader& reader, const Branch& step, Place place);
void add_scene_aids(Reader& reader);

// state.cpp
State read_state(Reader& reader, const Branch& branch, bool has_depth);

// textures.cpp

int add_asset(Reader& reader, Request request, std::string key = {}, Operands arguments = {});
Sampler read_sampler(Reader& reader, const Slot& slot);

}  // namespace fogbow
