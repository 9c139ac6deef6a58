#include "stage/painter.h"

#include <algorithm>

namespace fogbow {
namespace {

constexpr int kMostInstances = 1 << 22;

const Pass& pass_of(const Task& task) { return task.moment.figure.lesson()->passes[task.moment.pass]; }

// A pass never reads what it is writing. And when it is run again, the later passes have run too.
Source find_source(const Task& task, const Sampler& sampler, const Part* part) {
  const Figure& figure = task.moment.figure;
  const int pass = task.moment.pass, read = figure.whole(sampler.pass);
  const bool overwritten = read == pass || (task.inspection && !task.inspection->afterwards);
  return source_of(figure, sampler, task.buffers, overwritten ? pass : read + 1, part);
}

Numbers value_of(const Task& task, const Inputs& inputs, const Program& program, const Uniform& uniform,
                 const Part* part) {
  if (uniform.input != Input::texture_size) return inputs.value(uniform);
  const glm::dvec2 size = find_source(task, program.samplers[uniform.sampler], part).size;
  return {size.x, size.y, 1};
}

bool is_constant(const Attribute& attribute, bool from_table) {
  return from_table ? attribute.column == kOff : attribute.field == Field::none;
}

}  // namespace

bool Painter::paint(const Task& task) {
  const int only = task.inspection ? task.inspection->draw : kOff;
  for (int index = 0; index < std::ssize(pass_of(task).draws); ++index) {
    if ((only == kOff || only == index) && !paint_draw(task, index)) return false;
  }
  return true;
}

bool Painter::paint_draw(const Task& task, int index) {
  const Figure& figure = task.moment.figure;
  const Lesson& lesson = *figure.lesson();
  const Pass& pass = pass_of(task);
  const Draw& draw = pass.draws[index];
  const Program& program = lesson.programs[draw.program];
  const Inspection* inspection = task.inspection;
  const Assembly assembly = inspection ? inspection->assembly : Assembly::primitives;

  const Shaders replaced = inspection ? inspection->shaders(lesson, draw.program) : Shaders();
  const int outputs = inspection ? replaced != program.shaders : program.outputs;
  const Pipeline* pipeline =
      resources.pipeline(figure.lesson(), program, inspection ? replaced : program.shaders);
  if (!pipeline) return false;
  const GLuint name = pipeline->program->name();
  glUseProgram(name);
  if (pipeline->stretch >= 0) glUniform2fv(pipeline->stretch, 1, &task.stretch.x);

  // WebGL refuses to draw to an output that the shader does not write.
  const bool writes = outputs & (inspection || !pass.kept ? 1 : ~0);
  const bool shows_page = lesson.transparent && &pass == &lesson.passes.back();
  const Colors colors = !writes      ? Colors::dropped
                        : inspection ? Colors::exact
                        : shows_page ? Colors::premultiplied
                                     : Colors::blended;
  assembly == Assembly::primitives ? state.apply(figure, draw.state, colors)
                                   : state.apply(figure, {}, colors);
  if (!inspection && pass.kept && pass.outputs > 1) gl::draw_to(outputs, pass.outputs);
  if (inspection) {
    glUniform1i(glGetUniformLocation(name, "fogbow_slot"), task.slot);
    const std::vector<uint32_t>& data = inspection->data;
    if (!data.empty()) glUniform4uiv(glGetUniformLocation(name, "fogbow_data"), data.size() / 4, data.data());
  }

  const Inputs inputs(task.moment, draw.object);
  const int shape = figure.whole(draw.object.shape);
  for (int i = 0; const Attribute& attribute : program.attributes) {
    const GLint location = pipeline->attributes[i++];
    if (location >= 0 && is_constant(attribute, shape == Object::kTable))
      set_attribute(location, attribute.value.shape, inputs.value(attribute.value));
  }

  const int mode = mode_of(figure, draw.state.primitive);
  const GLenum primitive = mode == kOff ? GL_TRIANGLES : mode;
  const std::shared_ptr<const Asset> model = figure.asset(shape);
  const int parts = model ? static_cast<int>(model->parts.size()) : shape < 0 || assembly == Assembly::screen;
  for (int part = 0; part < parts; ++part) {
    if (inspection && inspection->part != kOff && inspection->part != part) continue;
    const Part* textured = model ? &model->parts[part] : nullptr;
    for (int i = 0; const Uniform& uniform : program.uniforms) {
      const GLint location = pipeline->uniforms[i++];
      if (location >= 0 && (part == 0 || inspection || uniform.input == Input::texture_size))
        set_uniform(location, uniform.shape, value_of(task, inputs, program, uniform, textured));
    }
    for (int unit = 0; unit < std::ssize(program.samplers); ++unit) {
      if (pipeline->samplers[unit] < 0) continue;
      units.bind(unit, program.samplers[unit].kind, find_source(task, program.samplers[unit], textured),
                 resources);
      glUniform1i(pipeline->samplers[unit], unit);
    }

    if (assembly == Assembly::screen) {
      glDrawArrays(GL_TRIANGLES, 0, 3);
      break;
    }
    Geometry geometry =
        model ? VertexFeed::part(program, *pipeline, model, part, primitive == GL_LINES, resources)
        : shape == Object::kTable ? feed_.table(figure, draw, *pipeline)
                                  : feed_.screen(program, *pipeline, task.moment.size);
    if (assembly == Assembly::vertices || (model && primitive == GL_POINTS)) geometry.indices = 0;
    const bool whole = assembly == Assembly::primitives;
    issue(task, whole ? primitive : GL_POINTS, geometry,
          whole ? std::clamp(figure.whole(draw.object.instances), 0, kMostInstances) : 1,
          inspection ? glGetUniformLocation(name, "fogbow_place") : -1,
          {index, part, 0, shape == Object::kScreen ? -1 : static_cast<int>(primitive)});
  }
  for (const GLint location : pipeline->attributes) {
    if (location >= 0) glDisableVertexAttribArray(location);
  }
  return true;
}

void Painter::issue(const Task& task, GLenum primitive, Geometry geometry, int instances, GLint place,
                    glm::ivec4 where) {
  int first = 0, end = geometry.indices > 0 ? geometry.indices : geometry.vertices, group = end;
  if (const Inspection* inspection = task.inspection) {
    first = std::max(inspection->first, 0);
    if (inspection->count != kOff) end = std::min(end, first + inspection->count);
    if (inspection->group > 0) group = inspection->group;
  }
  for (; first < end; first += group) {
    where.z = first;
    if (place >= 0) glUniform4iv(place, 1, &where.x);
    const int count = std::min(group, end - first);
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(int));
    if (geometry.indices == 0) {
      instances == 1 ? glDrawArrays(primitive, first, count)
                     : glDrawArraysInstanced(primitive, first, count, instances);
    } else {
      instances == 1 ? glDrawElements(primitive, count, GL_UNSIGNED_INT, offset)
                     : glDrawElementsInstanced(primitive, count, GL_UNSIGNED_INT, offset, instances);
    }
  }
}

std::vector<double> Painter::reads(const Task& task) {
  const Figure& figure = task.moment.figure;
  const Pass& pass = pass_of(task);
  std::vector<double> numbers;
  const auto add = [&](std::span<const double> more) {
    for (const double number : more) numbers.push_back(number);
  };
  const auto evaluate = [&](const Operands& operands) {
    for (const Operand& operand : operands) numbers.push_back(figure.evaluate(operand));
  };

  numbers.push_back(figure.evaluate(pass.repeat));
  evaluate(pass.background);
  for (const Draw& draw : pass.draws) {
    const Program& program = figure.lesson()->programs[draw.program];
    const Pipeline* pipeline = resources.pipeline(figure.lesson(), program, program.shaders);
    if (!pipeline) continue;
    const auto& [set, object] = std::tie(draw.state, draw.object);
    for (const Operands* operands : {&set.blend, &set.depth, &set.stencil, &set.cull, &set.primitive,
                                     &object.table.vertices, &object.table.layout})
      evaluate(*operands);
    const std::shared_ptr<const Asset> model = figure.asset(figure.whole(object.shape));
    add({{figure.evaluate(object.shape), model ? model->serial : 0.0, figure.evaluate(object.instances)}});

    const Inputs inputs(task.moment, object);
    for (int i = 0; const Uniform& uniform : program.uniforms) {
      if (pipeline->uniforms[i++] >= 0) add(value_of(task, inputs, program, uniform, nullptr));
    }
    for (const Attribute& attribute : program.attributes) add(inputs.value(attribute.value));
    for (int i = 0; const Sampler& sampler : program.samplers) {
      if (pipeline->samplers[i++] < 0) continue;
      for (const Operand* choice : {&sampler.pass, &sampler.output, &sampler.filter, &sampler.wrap})
        numbers.push_back(figure.evaluate(*choice));
      // A sampler on this pass or a later one is unread here, or the pass would be stepped.
      if (figure.whole(sampler.pass) < task.moment.pass)
        numbers.push_back(find_source(task, sampler, nullptr).version);
    }
  }
  return numbers;
}

}  // namespace fogbow
