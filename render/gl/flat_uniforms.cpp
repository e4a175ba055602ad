#include "render/gl/flat_uniforms.hpp"

#include <sstream>

#include <fmt/core.h>

namespace orrery::gl {

StageSources with_flat_uniforms(const std::string& shader) {
  std::string body;
  std::string outputs;
  std::string copies;
  std::string inputs;
  std::istringstream lines(shader);
  for (std::string line; std::getline(lines, line); body += '\n') {
    if (!line.starts_with("uniform ") || line.starts_with("uniform sampler")) {
      body += line;
      continue;
    }
    std::istringstream words(line.substr(0, line.find(';')));
    std::string type;
    words >> type >> type;
    for (std::string declared; std::getline(words >> std::ws, declared, ',');) {
      const std::string name = declared.substr(0, declared.find('['));
      outputs += fmt::format("uniform {0} {1};\nflat out {0} flat_{1};\n", type, declared);
      copies += fmt::format("flat_{0} = {0};\n", name);
      inputs += fmt::format("flat in {0} flat_{1};\n#define {2} flat_{2}\n", type, declared, name);
    }
  }
  return {fmt::format("{}#define main own_main\n{}#undef main\nvoid main() {{\nown_main();\n{}}}\n", outputs,
                      body, copies),
          inputs + body};
}

}  // namespace orrery::gl
