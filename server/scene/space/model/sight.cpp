#include "server/scene/space/model/sight.hpp"

namespace orrery::scene::space {

std::string id_of(const assets::Library& library, const Target& target) {
  switch (target.kind) {
    case Target::Kind::body:
      return library.bodies[target.index].id;
    case Target::Kind::star:
      return "hip:" + std::to_string(library.stars[target.index].hip);
    case Target::Kind::place:
      return library.bodies[target.index].id + "/" + library.bodies[target.index].places[target.place].slug;
    case Target::Kind::constellation:
      return "asterism:" + library.constellations[target.index].slug;
    case Target::Kind::galaxy:
      break;
  }
  return "milkyway";
}

std::string name_of(const assets::Library& library, const Target& target) {
  switch (target.kind) {
    case Target::Kind::body:
      return library.bodies[target.index].name;
    case Target::Kind::star: {
      const auto names = library.star_names.find(target.index);
      if (names == library.star_names.end()) return "HIP " + std::to_string(library.stars[target.index].hip);
      return names->second.proper.empty() ? names->second.bayer : names->second.proper.front();
    }
    case Target::Kind::place:
      return library.bodies[target.index].places[target.place].name;
    case Target::Kind::constellation:
      return library.constellations[target.index].name;
    case Target::Kind::galaxy:
      break;
  }
  return "Milky Way";
}

}  // namespace orrery::scene::space
