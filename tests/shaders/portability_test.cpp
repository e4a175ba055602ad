// What Mesa lets pass, but GLSL leaves undefined or other compilers refuse.
#include <algorithm>
#include <filesystem>
#include <map>
#include <regex>
#include <set>
#include <span>

#include <gmock/gmock.h>

#include "server/assets/files.hpp"

namespace orrery::gl {
namespace {

using Words = std::vector<std::string>;

std::map<std::string, std::string> all_shaders() {
  std::map<std::string, std::string> shaders;
  for (const auto& file : std::filesystem::directory_iterator("render/gl/shaders"))
    shaders[file.path().filename()] = assets::read_file(file.path(), 1);
  return shaders;
}

/// Without comments and directives, so both sides of every #if are there.
Words words_of(const std::string& text) {
  static const std::regex word(R"(//.*|#.*|[\w.]+|&&|\|\||\S)");
  Words words;
  for (auto found = std::sregex_iterator(text.begin(), text.end(), word); found != std::sregex_iterator();
       ++found) {
    if (!found->str().starts_with("//") && !found->str().starts_with('#')) words.push_back(found->str());
  }
  return words;
}

/// The first of `stops` from `at` that is in no bracket opened since, or the bracket that closes round `at`.
std::size_t next_of(const Words& words, std::size_t at, const std::set<std::string>& stops = {}) {
  for (int depth = 0; at < words.size(); ++at) {
    if (depth == 0 && stops.contains(words[at])) break;
    if (words[at] == "(" || words[at] == "{") ++depth;
    if ((words[at] == ")" || words[at] == "}") && --depth < 0) break;
  }
  return at;
}

std::size_t end_of_statement(const Words& words, std::size_t at) {
  const std::size_t stop = next_of(words, at, {";", "{"});
  return words.at(stop) == "{" ? next_of(words, stop + 1) : stop;
}

std::span<const std::string> between(const Words& words, std::size_t from, std::size_t to) {
  return std::span(words).subspan(from, to - from);
}

/// The built-in functions that read neighbouring pixels, and all that call them.
std::set<std::string> needing_neighbours(const Words& words) {
  std::set<std::string> names{"dFdx", "dFdy", "fwidth", "texture", "textureOffset", "textureProj"};
  for (std::size_t known = 0; known != names.size();) {
    known = names.size();
    for (std::size_t open = next_of(words, 0, {"("}); open < words.size();) {
      std::size_t end = next_of(words, open + 1) + 1;
      if (words.at(end) == "{") end = next_of(words, end + 1) + 1;
      const auto calls = [&](const std::string& word) { return names.contains(word); };
      if (words[open - 1] != "main" && std::ranges::any_of(between(words, open, end), calls))
        names.insert(words[open - 1]);
      open = next_of(words, end, {"("});
    }
  }
  return names;
}

/// Whether a `for` counts with nothing but its own counter, numbers, switches and uniforms.
bool counts_alike_everywhere(const Words& words, std::size_t at) {
  std::set<std::string> alike{"int", words.at(at + 3)};
  for (std::size_t word = 0; word < words.size(); ++word) {
    if (words[word] != "uniform") continue;
    for (const std::string& name : between(words, word, next_of(words, word, {";"}))) alike.insert(name);
  }
  return std::ranges::all_of(between(words, at + 2, next_of(words, at + 2)), [&](const std::string& word) {
    return alike.contains(word) || std::islower(word[0]) == 0;
  });
}

/// The derivatives that some pixels of a block may take and others skip.
Words divergent_derivatives(const Words& words, const std::set<std::string>& derivatives) {
  Words found;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string& word = words[at];
    std::size_t end = at;
    if (word == "?" || word == "&&" || word == "||") {
      end = next_of(words, at, {";", ","});
    } else if (word == "if" || word == "while" || word == "switch" || word == "else" || word == "do" ||
               (word == "for" && !counts_alike_everywhere(words, at))) {
      end = end_of_statement(words, at);
      const auto leaves = [](const std::string& one) {
        return one == "return" || one == "discard" || one == "break" || one == "continue";
      };
      if (std::ranges::any_of(between(words, at, end), leaves)) end = next_of(words, end + 1);
    }
    for (const std::string& called : between(words, at, end)) {
      if (derivatives.contains(called)) found.push_back(called);
    }
  }
  return found;
}

/// The edges of each smoothstep that are not two numbers in rising order.
Words doubtful_smoothsteps(const Words& words) {
  static const std::regex numbers(R"((-?[\d.]+),(-?[\d.]+))");
  Words found;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at] != "smoothstep") continue;
    std::string edges;
    for (const std::string& word :
         between(words, at + 2, next_of(words, next_of(words, at + 2, {","}) + 1, {","})))
      edges += word;
    std::smatch parts;
    if (!std::regex_match(edges, parts, numbers) || std::stod(parts[1]) >= std::stod(parts[2]))
      found.push_back(edges);
  }
  return found;
}

TEST(Shaders, AreAscii) {
  ASSERT_GT(all_shaders().size(), 20U);
  for (const auto& [name, text] : all_shaders())
    EXPECT_TRUE(std::ranges::all_of(text, [](unsigned char byte) { return byte < 128; })) << name;
}

TEST(Shaders, GiveSmoothstepRisingEdges) {
  EXPECT_THAT(doubtful_smoothsteps(
                  words_of("smoothstep(0.03, -0.12, x) + smoothstep(a, 1.0, x) * smoothstep(-1.0, 0.0, x)")),
              testing::ElementsAre("0.03,-0.12", "a,1.0"));
  for (const auto& [name, text] : all_shaders())
    EXPECT_THAT(doubtful_smoothsteps(words_of(text)), testing::IsEmpty()) << name;
}

TEST(Shaders, TakeDerivativesInEveryPixelOrInNone) {
  Words all;
  for (const auto& [name, text] : all_shaders()) std::ranges::copy(words_of(text), std::back_inserter(all));
  const std::set<std::string> derivatives = needing_neighbours(all);
  for (const char* faulty :
       {"x = 1.0 - (a < b ? coverage(ray) : 0.0);", "if (a) { x = 1.0; y = ring_at(x); }",
        "if (a) x = 1.0; else x = dFdx(y);", "b = a && fwidth(x) > 0.0;",
        "if (a) discard; x = texture(map, uv);", "for (int i = 0; i < count; ++i) x += dFdy(y);"}) {
    EXPECT_THAT(divergent_derivatives(words_of(faulty), derivatives), testing::SizeIs(1)) << faulty;
  }
  for (const auto& [name, text] : all_shaders())
    EXPECT_THAT(divergent_derivatives(words_of(text), derivatives), testing::IsEmpty()) << name;
}

}  // namespace
}  // namespace orrery::gl
