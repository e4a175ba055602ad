// The fuzz targets, on their seeds and on every input that once broke one.
#include <filesystem>
#include <fstream>
#include <sstream>

#include <gtest/gtest.h>

#include "tests/fuzz/targets.hpp"

namespace orrery::fuzz {
namespace {

namespace fs = std::filesystem;

std::string bytes_of(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

// A seed that is refused would keep the fuzzer from all the code behind the reader.
TEST(Fuzz, EverySeedIsTaken) {
  for (const Target& target : targets()) {
    for (const fs::path& file : fs::directory_iterator(fs::path("tests/fuzz/seeds") / target.name)) {
      EXPECT_TRUE(target.run(bytes_of(file))) << file;
    }
  }
}

TEST(Fuzz, EveryFindingIsNowTakenOrRefusedAsItsNameSays) {
  for (const Target& target : targets()) {
    const fs::path folder = fs::path("tests/fuzz/findings") / target.name;
    if (!fs::exists(folder)) continue;
    for (const fs::path& file : fs::directory_iterator(folder)) {
      SCOPED_TRACE(file);
      EXPECT_EQ(target.run(bytes_of(file)), file.extension() == ".taken");
    }
  }
}

}  // namespace
}  // namespace orrery::fuzz
