#include "server/sky/shapes.hpp"

#include <string>

#include "server/sky/small_bodies/small_bodies.hpp"

namespace orrery::sky {

const assets::Shape* shape_of(const assets::Library& library, const Target& target) {
  if (target.body()) return library.derived<assets::Shapes>().of_body(target.index);
  return target.kind == &small_body_kind ? library.derived<assets::Shapes>().of_small_body(target.index)
                                         : nullptr;
}

const assets::Survey* survey_of(const assets::Library& library, const Target& target) {
  if (target.body()) return &library.bodies[target.index].survey;
  return target.kind == &small_body_kind ? &small_body_at(library, target.index).survey : nullptr;
}

double enlargement(const assets::Library& library, const Target& target, const ApparentState& seen) {
  return target.body() ? seen.radii_m.x / library.bodies[target.index].radii_m.x : 1;
}

void add_picture_fact(const assets::Library& library, const Target& target, std::vector<Fact>& facts) {
  const assets::SmallBody* small = target.body() ? nullptr : &small_body_at(library, target.index);
  if (small != nullptr && small->type == assets::SmallBody::Type::spacecraft) return;
  const bool shaped = shape_of(library, target) != nullptr;
  std::string words = survey_of(library, target)->note;
  const auto add = [&](const char* sentence) {
    words += (words.empty() ? "" : ". ") + std::string(sentence);
  };
  if (small != nullptr && small->map.empty()) {
    add(shaped ? "Its shape is from a model, and its craters are made up"
               : "Its craters are made up, and its shape is simplified");
  } else if (shaped) {
    add("Its shape is from a model, and its smallest craters are made up");
  }
  if (!words.empty()) facts.push_back({"This picture", words});
}

}  // namespace orrery::sky
