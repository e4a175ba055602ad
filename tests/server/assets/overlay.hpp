#pragma once

#include <cstdlib>
#include <fstream>

#include "protocol/error.hpp"
#include "server/assets/loaders.hpp"
#include "tests/server/assets/support.hpp"
#include "tests/server/assets/truth.hpp"

namespace orrery::assets {

namespace fs = std::filesystem;

/// The first JSON example in the manual, so that it cannot go stale.
inline std::string halley() {
  const std::string manual = read_file("docs/data.md", 1);
  const auto start = manual.find("```json\n") + 8;
  return manual.substr(start, manual.find("```", start) - start);
}

inline std::string changed(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

template <typename Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const protocol::Error& error) {
    EXPECT_EQ(error.code(), "bad_data");
    return error.what();
  }
  return "nothing was refused";
}

/// A folder for --data. Its Earth starts with no places, since loading them all takes long.
class Overlay : public testing::Test {
 protected:
  Overlay() {
    std::string name = testing::TempDir() + "orrery-XXXXXX";
    folder = mkdtemp(name.data());
    write("earth.json", R"({"places": null})");
  }
  ~Overlay() override { fs::remove_all(folder); }

  void write(const fs::path& name, const std::string& text) const {
    fs::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << text;
  }
  const Body& load(std::string_view slug) {
    loaded.bodies = load_bodies("data", folder);
    return loaded.bodies[loaded.find_body(slug).value()];
  }
  std::string load_refusal() {
    return refusal([&] { load("sun"); });
  }

  fs::path folder;
  Library loaded;
};

}  // namespace orrery::assets
