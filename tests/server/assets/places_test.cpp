#include <algorithm>
#include <random>
#include <set>

#include <fmt/format.h>

#include "server/assets/regions.hpp"
#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

using testing::HasSubstr;

const Place& place(std::string_view ground, std::string_view slug) {
  return body(ground).places[library().find_place(library().find_body(ground).value(), slug).value()];
}

TEST(Places, HaveTheirCoordinatesAndTimeZones) {
  EXPECT_NEAR(place("earth", "new-york").latitude_deg, 40.71, 0.05);
  EXPECT_NEAR(place("earth", "new-york").longitude_deg, -74.01, 0.05);
  EXPECT_EQ(place("earth", "paris").time_zone, "Europe/Paris");
  EXPECT_EQ(place("earth", "paris-texas").time_zone, "America/Chicago");
  EXPECT_EQ(place("earth", "sao-paulo").name, "São Paulo");
  EXPECT_NEAR(place("mars", "olympus-mons").longitude_deg, -133.8, 0.05);
  EXPECT_NEAR(place("moon", "tycho").latitude_deg, -43.31, 0.05);
  EXPECT_NEAR(place("moon", "apollo-11").longitude_deg, 23.47, 0.05);
}

TEST(Places, NeverShareASlugWithEachOtherOrABody) {
  for (const Body& ground : library().bodies) {
    std::set<std::string> slugs;
    for (const Body& other : library().bodies) slugs.insert(other.slug);
    for (const Place& each : ground.places) ASSERT_TRUE(slugs.insert(each.slug).second) << each.slug;
  }
}

/// Links hold slugs, so each must name the same place for good. The figures are of version 1's tables.
TEST(Places, KeepEverySlugOfTheFirstRelease) {
  std::size_t count = 0;
  std::uint64_t sum = 0;
  for (const Body& ground : library().bodies) {
    for (const Place& each : ground.places) {
      if (each.kind == "town") continue;
      std::uint32_t fnv = 2166136261;
      for (const unsigned char byte : fmt::format("{}/{} {} {} {}", ground.slug, each.slug, each.name,
                                                  std::lround(each.latitude_deg * 1e4),
                                                  std::lround((each.longitude_deg + 360) * 1e4) % 3600000))
        fnv = (fnv ^ byte) * 16777619;
      sum += fnv;
      ++count;
    }
  }
  EXPECT_EQ(count, 31692U);
  EXPECT_EQ(sum, 68249490158818U);
}

TEST(Places, ShowTheirCountryWhenTheirNameIsShared) {
  EXPECT_EQ(place("earth", "cadiz").full_name(), "Cadiz, Philippines");
  EXPECT_EQ(place("earth", "cadiz-spain").full_name(), "Cadiz, Spain");
  EXPECT_EQ(place("earth", "paris-texas").full_name(), "Paris, Texas, United States");
  EXPECT_EQ(place("earth", "reykjavik").full_name(), "Reykjavík");
}

TEST(Places, KeepTheirOwnTimeZoneBesideABorder) {
  EXPECT_EQ(place("earth", "tornio").time_zone, "Europe/Helsinki");
  EXPECT_EQ(place("earth", "haparanda").time_zone, "Europe/Stockholm");
}

TEST(Places, AreFoundNearAPointAsAScanFindsThem) {
  const int mars = library().find_body("mars").value();
  std::mt19937 random(7);
  std::uniform_real_distribution<double> degrees(-90, 90);
  int found = 0;
  for (int round = 0; round < 100; ++round) {
    const double latitude = degrees(random);
    const double longitude = 2 * degrees(random);
    const auto apart = [&](const Place& other) {
      return truth::degrees_between(truth::direction(longitude, latitude),
                                    truth::direction(other.longitude_deg, other.latitude_deg));
    };
    const double least = apart(*std::ranges::min_element(body("mars").places, {}, apart));
    const auto nearest = library().nearest_place(mars, latitude, longitude, 3);
    ASSERT_EQ(nearest.has_value(), least < 3);
    if (!nearest) continue;
    EXPECT_NEAR(apart(body("mars").places[*nearest]), least, 1e-4);
    ++found;
  }
  EXPECT_GT(found, 20);
}

TEST(Places, ALandmarkIsInItsCityAndASuburbKeepsItsOwnName) {
  const auto name_at = [](double latitude, double longitude) {
    const int earth = library().find_body("earth").value();
    return body("earth").places[library().nearest_place(earth, latitude, longitude, 1).value()].name;
  };
  EXPECT_EQ(name_at(48.8584, 2.2945), "Paris") << "the Eiffel Tower";
  EXPECT_EQ(name_at(48.8867, 2.3431), "Paris") << "Montmartre";
  EXPECT_EQ(name_at(41.8902, 12.4922), "Rome") << "the Colosseum";
  EXPECT_EQ(name_at(48.8846, 2.2697), "Neuilly-sur-Seine");
  EXPECT_EQ(name_at(48.8049, 2.1204), "Versailles") << "its palace";
}

class PlaceTable : public Overlay {
 protected:
  std::vector<Place> read(const std::string& text) const {
    static const Regions regions("data/regions");
    write("ours.csv", text);
    return load_places(folder / "ours.csv", &regions);
  }
};

TEST_F(PlaceTable, GivesTheSamePlaceHoweverItWasSaved) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter :
       std::string("name\tlat\tlon\tpopulation\ttime_zone\r\nV\xE9lo\t-49.5\t4.25\t12500\tEurope/Paris\r\n"))
    utf16 += {letter, '\0'};
  for (const std::string& text : std::vector<std::string>{
           utf16,
           ("\xEF\xBB\xBFname,latitude_deg,longitude_deg,population,time_zone\r\nVélo,-49.5,4.25,\"12,500\","
            "Europe/Paris\r\n"),
           "sep=;\nName;Latitude;Longitude;Population;Time zone\nVélo;-49,5;4,25;12.500;europe/paris\n;;;;\n",
           ("Our trip\n\nLng\tLat "
            "(°)\tPlace\tTimezone\tPopulation\n4°15'0\"E\t49°30′S\tVélo\u00a0\tParis\t12.500"),
           ("name,notes,lat,lon,population,time_zone\rVélo,\"two\rlines, "
            "\"\"so\"\"\",−49.5,\"4°15'0\"\"E\",12\u202f500,Paris\r"),
           "name;lat;lon;population;time_zone\nVélo;49 30 S;+4.25;1.25E+04;Europe/Paris"}) {
    const auto places = read(text);
    ASSERT_EQ(places.size(), 1U) << text;
    const Place& got = places[0];
    EXPECT_EQ(fmt::format("{} {} {} {} {} {}", got.name, got.slug, got.latitude_deg, got.longitude_deg,
                          got.population, got.time_zone),
              "Vélo velo -49.5 4.25 12500 Europe/Paris")
        << text;
  }
}

TEST_F(PlaceTable, KeepsQuotesAndOtherScriptsAndRanksBySize) {
  const auto places = read(
      "Longitude_deg\tName \tlatitude_deg\tnotes\tdiameter_m\r\n"
      "350\tÉcole d'Été\t+10.5\t\t5.250\r\n\t\t\t\t\r\n"
      "−20\t\"Camp \"\"B\"\", North\"\t0\tcold\r\n"
      "1\t\"Old\" Town\t1\t\t4\r\n2\t東京\t2\t\t3\r\n");
  ASSERT_EQ(places.size(), 4U);
  EXPECT_EQ(places[0].name, "Camp \"B\", North");
  EXPECT_EQ(places[0].longitude_deg, -20);
  EXPECT_EQ(places[1].slug, "ecole-dete");
  EXPECT_EQ(places[1].longitude_deg, -10);
  EXPECT_EQ(places[1].diameter_m, 5.25);
  EXPECT_EQ(places[2].name, "\"Old\" Town");
  EXPECT_EQ(places[3].slug, "東京");
}

TEST_F(PlaceTable, IsRefusedByLineAndColumn) {
  const std::string header = "name,latitude_deg,longitude_deg,population,time_zone\n";
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {header + "A\x1B,1,0", "line 2, name: holds a control character"},
           {header + "A,91,0", "line 2, latitude_deg: is 91, but must be from -90 to 90"},
           {header + "A,4°E,0", "line 2, latitude_deg: is 4°E, but"},
           {header + "A,1.5,0,12.000",
            "line 2, population: is 12.000, but that may or may not mean thousands"},
           {header + "A,1,0,,Eastern", "line 2, time_zone: is Eastern, but must name one IANA time zone"},
           {header + "A,1,0,,GMT+1", "line 2, time_zone: is GMT+1"},
           {header + "A,1,0\n\nA,2,0", "line 4, slug: line 2 has a too"},
           {header + "A,1,5,0,5,7", "line 2: has 6 columns, not 5: put quotes"},
           {header + "\"A,1,0\nB,1,0", "line 2: opens a quote that is never closed"},
           {header + "\xE9,1,0", "line 2: is not UTF-8 text, but perhaps Windows-1252"},
           {"name,lat,Lat,lon\n", "line 1: has two columns called lat"},
           {"name,north,longitude\n", "line 1: has no column called latitude_deg"}}) {
    EXPECT_THAT(refusal([&] { read(text); }), HasSubstr("ours.csv: " + reason));
  }
}

TEST_F(PlaceTable, ReplacesABodysOwn) {
  write("earth.json", R"({"places": "ours.csv"})");
  write("ours.csv", "name,lat,lon\nHome,1,2\n");
  EXPECT_EQ(load("earth").places.size(), 1U);
  EXPECT_EQ(loaded.find_place(loaded.find_body("earth").value(), "home"), 0);
}

}  // namespace
}  // namespace orrery::assets
