#include "protocol/degrees.hpp"

#include <gmock/gmock.h>

#include "protocol/link.hpp"

namespace orrery::protocol {

TEST(Degrees, AreReadAsTyped) {
  for (const char* text :
       {"-49.35", "−49.35", "–49,35", "49.35S", "s 49.35", "49.35° S", "49°21'S", "-49°21′", "49º 21’ S",
        "49 21 00 S", "49:21:00 S", "49°21'00''S", " 49d21'0\"S "}) {
    EXPECT_NEAR(as_latitude(text).value_or(0), -49.35, 1e-12) << text;
  }
  EXPECT_EQ(as_longitude("-0°30'"), -0.5);
  EXPECT_EQ(as_longitude("200E"), 200);
  for (const char* text :
       {"", "N", "91", "49E", "-49S", "49°61'", "49.5°20'", "49 20", "1.234,5", "nan", "4..5N"}) {
    EXPECT_EQ(as_latitude(text), std::nullopt) << text;
  }
  EXPECT_EQ(as_longitude("49N"), std::nullopt);
}

TEST(Degrees, ComeInPairs) {
  for (const char* text : {"48.5,-2.25", "48.5, −2.25", "48.5 -2.25", "(48.5, -2.25)", "48,5; -2,25",
                           "48,5 -2,25", "48°30'N 2°15'W", "48°30′N, 2°15′W", "N 48.5 W 2.25", "48.5N2.25W",
                           "2.25 W 48.5 N", "48 30 N 2 15 W", "48.5° N, 2.25° W"}) {
    EXPECT_EQ(as_lat_lng(text), (LatLng{48.5, -2.25})) << text;
  }
  for (const char* text : {"61 cyg", "32349", "apollo 11", "48,85,2", "95, 10", "48N 2N", "48 51 2 21", ""}) {
    EXPECT_EQ(as_lat_lng(text), std::nullopt) << text;
  }
}

TEST(Degrees, MakeALinksPosition) {
  for (const char* text : {"48.5N,2.25W,3km", "48.5, −2.25, 3 km", "48°30'N 2°15'W,3km"}) {
    const Coordinates place = read_coordinates(text);
    EXPECT_EQ(write_coordinates(place, 1, 1), "48.5,-2.25,3km") << text;
    EXPECT_FALSE(place.on_ground);
  }
  EXPECT_TRUE(read_coordinates("48.5,0").on_ground);
}

}  // namespace orrery::protocol
