#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "server/assets/small_bodies/catalogue.hpp"
#include "server/assets/small_bodies/dropped.hpp"
#include "server/astro/calendar.hpp"
#include "tests/server/assets/overlay.hpp"

namespace orrery::assets {
namespace {

using testing::HasSubstr;

double tdb_on(std::string_view iso) {
  return astro::Instant::from_utc(astro::read_iso(iso).value()).tdb_days;
}

const SmallBody& packaged(const std::string& slug) {
  const auto& bodies = library().derived<SmallBodies>();
  return bodies.all()[bodies.with_slug(slug).value()];
}

/// From its astrometric place, as seen from the Earth's centre.
double degrees_from(const SmallBody& small, std::string_view iso, double ra_deg, double dec_deg) {
  const double days = tdb_on(iso);
  const glm::dvec3 earth_m = astro::position_m(astro::Theory::earth, days);
  const double light_days =
      glm::distance(small.course.state(days).position_m, earth_m) / astro::light_m_s / astro::day_s;
  return truth::degrees_between(small.course.state(days - light_days).position_m - earth_m,
                                truth::direction(ra_deg, dec_deg));
}

double au_from(const SmallBody& small, astro::Theory planet, std::string_view iso) {
  return glm::distance(small.course.state(tdb_on(iso)).position_m, astro::position_m(planet, tdb_on(iso))) /
         astro::au_m;
}

double days_from_perihelion(const astro::StateVector& state, double days) {
  return std::abs(astro::conic_through(state, days).periapsis_days - days);
}

// Expected places are from JPL Horizons.
TEST(SmallBodies, AreRightAtTheirFamousPasses) {
  truth::Errors errors;
  errors.check("Halley", degrees_from(packaged("halley"), "1986-03-15", 300.21805, -22.45737), 0.002);
  errors.check("C/2023 A3", degrees_from(packaged("tsuchinshan-atlas"), "2024-10-12", 208.21463, -1.47073),
               0.002);
  errors.check("C/2023 A3", degrees_from(packaged("tsuchinshan-atlas"), "2024-10-20", 246.12494, 2.31482),
               0.002);
  errors.check("Vesta", degrees_from(packaged("vesta"), "2026-11-12", 16.40317, -4.56957), 0.002);
  for (const auto& [slug, perihelion, days] : {std::tuple{"halley", "2061-07-28T17:00Z", 0.5},
                                               {"halley", "1910-04-20T04:17Z", 0.01},
                                               {"hale-bopp", "1997-04-01T03:19Z", 0.01},
                                               {"neowise", "2020-07-03T16:17Z", 0.01},
                                               {"encke", "2027-02-10T05:28Z", 0.1},
                                               {"oumuamua", "2017-09-09T12:00Z", 0.1}}) {
    errors.check(perihelion,
                 days_from_perihelion(packaged(slug).course.state(tdb_on(perihelion)), tdb_on(perihelion)),
                 days);
  }
  EXPECT_NEAR(au_from(packaged("halley"), astro::Theory::earth, "2061-07-29T12:00Z"), 0.477, 0.003);
  EXPECT_NEAR(au_from(packaged("halley"), astro::Theory::earth, "1910-05-20T12:00Z"), 0.151, 0.002);
  EXPECT_NEAR(au_from(packaged("hale-bopp"), astro::Theory::earth, "1997-03-22T12:00Z"), 1.315, 0.001);
  EXPECT_NEAR(au_from(packaged("neowise"), astro::Theory::earth, "2020-07-23T01:14Z"), 0.692, 0.001);
  EXPECT_NEAR(au_from(packaged("apophis"), astro::Theory::earth, "2029-04-13T21:46Z") * astro::au_m, 38e6,
              8e6);
}

TEST(SmallBodies, OfTheAsteroidBeltFollowJplForDecades) {
  truth::Errors errors;
  for (const auto& row : truth::rows_of("helio_vectors.csv", truth::baked_folder)) {
    if (library().find_body(row.text("body")) ||
        !library().derived<SmallBodies>().with_slug(row.text("body")))
      continue;
    errors.check(row.text("body"),
                 truth::degrees_between(packaged(row.text("body")).course.state(row.tdb_days()).position_m,
                                        row.position_m()),
                 0.002);
  }
  EXPECT_EQ(errors.names(), 4U);
}

TEST(Spacecraft, LeadBackToTheirLastFlybys) {
  truth::Errors errors;
  using astro::Theory;
  for (const auto& [slug, planet, flyby] : {std::tuple{"voyager-1", Theory::saturn, "1980-11-13"},
                                            {"voyager-2", Theory::neptune, "1989-08-25T04:00Z"},
                                            {"pioneer-10", Theory::jupiter, "1973-12-04T02:26Z"},
                                            {"pioneer-11", Theory::saturn, "1979-09-01T16:30Z"},
                                            {"new-horizons", Theory::pluto, "2015-07-14T11:50Z"}}) {
    errors.check(slug, au_from(packaged(slug), planet, flyby), 0.06);
    EXPECT_FALSE(packaged(slug).exists_at(tdb_on(flyby)));
  }
  EXPECT_NEAR(au_from(packaged("pioneer-10"), Theory::earth, "2026-11-15"), 141.359, 0.05);
  EXPECT_NEAR(au_from(packaged("voyager-1"), Theory::earth, "2026-11-14"), 173.068, 0.02);
}

TEST(Designations, AreReadAsEachServiceWritesThem) {
  for (const auto& [text, code, whole] : std::initializer_list<std::array<const char*, 3>>{
           {"4 Vesta (A807 FA)", "4", "4 Vesta"},
           {"(4) Vesta", "4", "4 Vesta"},
           {"(2024 YR4)", "2024 YR4", "2024 YR4"},
           {"2024 YR4", "2024 YR4", "2024 YR4"},
           {"163693 (2003 CP20)", "163693", "163693 2003 CP20"},
           {"1P/Halley", "1P", "1P/Halley"},
           {"Hale-Bopp (C/1995 O1)", "C/1995 O1", "C/1995 O1 (Hale-Bopp)"},
           {"Voyager 1 (spacecraft) (-31)", "Voyager 1", "Voyager 1"}}) {
    EXPECT_EQ(Designation::read(text).code, code);
    EXPECT_EQ(Designation::read(text).whole, whole);
  }
}

const std::string halley_page =
    R"(*******************************************************************************
JPL/HORIZONS                      1P/Halley                2026-Oct-07 11:33:19
IAU76/J2000 helio. ecliptic osc. elements (au, days, deg., period=Julian yrs):

  EPOCH=  2439875.5 ! 1968-Jan-20.0000000 (TDB)    RMSW= n.a.
   EC= .9679359956953212   QR= .5748638313743413   TP= 2446469.9736161465
   OM= 59.09894720612437   W= 112.2414314637764    IN= 162.1905300439129
   A= 17.92863504856929    MA= 274.3823371364693ADIST= 35.28240626576424
   B= 16.4450919           MOID= .0745097          TP= 1986-Feb-08.4736161465
   GM= n.a.                RAD= 5.5
   M1=  5.5      M2=  13.6     k1=  8.     k2=  5.      PHCOF=  .030
   A1= 4.887055233121E-10  A2= 1.554720290005E-10  A3= 0.
)";

const std::string comet_line =
    "    CK23A030  2024 09 27.8434  0.391289  1.000183  308.5896   21.6836  139.0978  20261112   6.5  3.2  "
    "C/2023 A3 (Tsuchinshan-ATLAS)                            MPEC 2026-O98\n";

const std::string vesta_line =
    "00004    3.25  0.32 K2669  81.19016  151.46865  103.70129    7.14393  0.0902037  0.27161836   2.3613660 "
    " 0 "
    "MPO000001  7603 112 1821-2026 0.69 M-p 18h MPCLINUX   0000      (4) Vesta              20260101\n";

const std::string vesta_answer = R"json({"object": {"fullname": "4 Vesta (A807 FA)", "kind": "an"},
  "phys_par": [{"name": "H", "value": "3.25"}, {"name": "diameter", "value": "522.77"}],
  "orbit": {"epoch": "2461200.5", "elements": [{"name": "e", "value": ".090203744"}, {"name": "q", "value": "2.148361915"},
    {"name": "i", "value": "7.1439255"}, {"name": "om", "value": "103.7012933"}, {"name": "w", "value": "151.4686478"},
    {"name": "tp", "value": "2460901.58738"}]}})json";

/// A probe that leaves the Earth's centre along the ecliptic's y axis, at 1 km a second.
std::string probe_page(const char* heading, const char* entry) {
  std::string page = fmt::format(
      "Target body name: Probe (spacecraft) (-999)  {{source: test}}\nCenter body name: Earth (399)  "
      "{{source: DE441}}\n"
      "Center-site name: BODY CENTER\nOutput units    : KM-S\nReference frame : Ecliptic of "
      "J2000.0\n*****\n{}\n*****\n$$SOE\n",
      heading);
  for (int day = 1; day <= 3; ++day) page += fmt::format(fmt::runtime(entry), 2460000.5 + day, 86400.0 * day);
  return page + "$$EOE\n";
}

const std::string labelled_probe = probe_page("JDTDB\n X Y Z\n VX VY VZ",
                                              "{} = A.D. 2023-Feb-26 00:00:00.0000 TDB \n X = 0.0E+00 Y "
                                              "={:E} Z = 0.0E+00\n VX= 0.0 VY= 1.0E+00 VZ=-0.0\n");

class Dropped : public Overlay {
 protected:
  SmallBody only(const std::string& name, const std::string& text) {
    write(name, text);
    const std::vector<SmallBody> bodies = load_dropped(folder, load_bodies("data", folder));
    fs::remove(folder / name);
    EXPECT_EQ(bodies.size(), 1U);
    return bodies.at(0);
  }

  std::string refused(const std::string& text) {
    return refusal([&] { only("in.txt", text); });
  }
};

TEST_F(Dropped, HorizonsPageOf1968IsRightIn1986) {
  const std::string as_json =
      nlohmann::json{{"result", halley_page}, {"signature", {{"version", "1.2"}}}}.dump();
  for (const auto& [name, text] : {std::pair{"horizons_results.txt", halley_page},
                                   {"bodies/a.json", as_json},
                                   {"saved.html", "<html><pre>" + halley_page + "</pre></html>"}}) {
    const SmallBody comet = only(name, text);
    EXPECT_EQ(comet.name, "1P/Halley");
    EXPECT_EQ(comet.type, SmallBody::Type::comet);
    EXPECT_EQ(comet.slope, 8);
    EXPECT_LT(degrees_from(comet, "1986-03-15", 300.21805, -22.45737), 0.01) << name;
  }
}

TEST_F(Dropped, MpcLinesOfLaterYearsAreCarriedBack) {
  for (const std::string& text :
       {comet_line, "Comets that I like\n" + std::string(trim(comet_line)) + "\r\n\r\n"}) {
    const SmallBody comet = only("CometEls.txt", text);
    EXPECT_EQ(comet.name, "C/2023 A3 (Tsuchinshan-ATLAS)");
    EXPECT_EQ(comet.slope, 8);
    EXPECT_LT(degrees_from(comet, "2024-10-12", 208.21463, -1.47073), 0.05);
  }
}

TEST_F(Dropped, AsteroidsComeFromEitherService) {
  const std::string query =
      R"json({"fields": ["full_name", "H", "epoch_mjd", "e", "a", "i", "om", "w", "ma"], "data":
    [["  4 Vesta (A807 FA)", "3.25", 61200, ".0902037", "2.361366", "7.14393", "103.70129", "151.46865", "81.19016"]]})json";
  for (const auto& [name, text] : {std::pair{"MPCORB.DAT", vesta_line},
                                   {"vesta.json", vesta_answer},
                                   {"sbdb.api", vesta_answer},
                                   {"q.json.txt", query}}) {
    const SmallBody asteroid = only(name, text);
    EXPECT_EQ(asteroid.name, "4 Vesta");
    EXPECT_EQ(asteroid.magnitude, 3.25);
    EXPECT_LT(degrees_from(asteroid, "2027-11-07", 136.00314, 17.68665), 0.002) << name;
  }
}

TEST_F(Dropped, VectorTableBecomesACraftWithALifespan) {
  for (const std::string& text :
       {labelled_probe,
        probe_page("JDTDB, Calendar Date (TDB), X, Y, Z, VX, VY, VZ,",
                   "{}, A.D. 2023-Feb-26 00:00:00.0000, 0, {:E}, 0, 0, 1, 0,\n"),
        probe_page("JDTDB\n X Y Z", "{} = A.D. 2023-Feb-26 00:00:00.0000 TDB\n 0.0 {:E} 0.0\n")}) {
    const SmallBody craft = only("probe.txt", text);
    EXPECT_EQ(craft.type, SmallBody::Type::spacecraft);
    EXPECT_EQ(craft.slug, "probe");
    const double days = 2460002.0 - astro::j2000_jd;
    const glm::dvec3 from_earth_m =
        craft.course.state(days).position_m - astro::position_m(astro::Theory::earth, days);
    EXPECT_LT(glm::distance(from_earth_m, truth::direction(90, 23.4392911) * 1.296e8), 1) << text;
    EXPECT_TRUE(craft.exists_at(days));
    EXPECT_FALSE(craft.exists_at(days - 0.6));
    EXPECT_FALSE(craft.exists_at(days + 1.6));
  }
}

TEST_F(Dropped, FaultsAreNamedByTheirLine) {
  EXPECT_THAT(refused(comet_line + "\n" + comet_line.substr(0, 50)),
              HasSubstr("in.txt: line 3: is not a whole orbit"));
  EXPECT_THAT(refused(comet_line + changed(comet_line, "139.0978", "239.0978")),
              HasSubstr("line 2: the inclination"));
  EXPECT_THAT(refused(changed(halley_page, "OM= 59", "OM= x")),
              HasSubstr("line 5: starts an entry that has no number for OM"));
  EXPECT_THAT(refused(changed(labelled_probe, "1.728000E+05", "?")),
              HasSubstr("line 15: starts an entry that has no number for Y"));
  EXPECT_THAT(refused(changed(labelled_probe, "$$EOE", "")), HasSubstr("save the whole page"));
  EXPECT_THAT(refused(changed(labelled_probe, "Earth (399)", "Krypton (9)")), HasSubstr("Center body name"));
  EXPECT_THAT(refused(changed(labelled_probe, "J2000.0", "B1950.0")), HasSubstr("Reference frame"));
  EXPECT_THAT(refused(R"({"message": "specified object was not found", "moreInfo": ""})"),
              HasSubstr("was not found"));
}

TEST_F(Dropped, DamagedFilesAreRefusedOrGiveARealPlace) {
  std::minstd_rand random(16);  // NOLINT(cert-msc32-c,cert-msc51-cpp): seeded
  int refusals = 0;
  for (const std::string& whole : {halley_page, comet_line, vesta_line, vesta_answer, labelled_probe}) {
    for (int round = 0; round < 150; ++round) {
      std::string text = whole;
      text.replace(random() % text.size(), random() % 12,
                   std::string(random() % 3, "09 .-E,=(\n"[random() % 10]));
      write("in.txt", text);
      try {
        for (const SmallBody& small : load_dropped(folder, library().bodies))
          EXPECT_TRUE(std::isfinite(glm::length(small.course.state(8457).position_m))) << text;
      } catch (const protocol::Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("in.txt: "));
        ++refusals;
      }
    }
  }
  EXPECT_GT(refusals, 100);
}

TEST_F(Dropped, OtherFilesAreLeftAlone) {
  write("README.txt", "Our club's comets, from JPL.\n");
  write("towns.csv", "name,lat,lon\nOslo,59.9,10.7\n");
  write("halley.json", halley());
  EXPECT_TRUE(load_dropped(folder, library().bodies).empty());
}

TEST_F(Dropped, OrbitsJoinThePackagedBodyOfTheirName) {
  write("a.txt", halley_page);
  write("b.txt", changed(changed(comet_line, "C/2023 A3 (Tsuchinshan-ATLAS)", "C/2031 K1 (Krypton)"),
                         "139.0978", " 39.0978"));
  write("our-comet.json", halley());
  loaded.folder = "data";
  loaded.bodies = load_bodies("data", folder);
  loaded.dropped = std::make_shared<const std::vector<SmallBody>>(load_dropped(folder, loaded.bodies));
  const SmallBodies bodies(loaded);
  EXPECT_EQ(bodies.all().size(), library().derived<SmallBodies>().all().size() + 1);
  EXPECT_TRUE(bodies.with_slug("c-2031-k1-krypton"));
  const SmallBody& comet = bodies.all()[bodies.with_slug("halley").value()];
  EXPECT_EQ(comet.course.orbits.size(), packaged("halley").course.orbits.size() + 1);
  EXPECT_EQ(comet.body, loaded.find_body("our-comet"));
}

}  // namespace
}  // namespace orrery::assets
