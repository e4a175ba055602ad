#include "protocol/link.hpp"

#include <gmock/gmock.h>

#include "protocol/error.hpp"

namespace orrery::protocol {

TEST(LinkText, SplitsIntoItsParts) {
  const Link link =
      read_link("hip:32349@1,2,3m;fov=3deg;time:pause,rate=8;t=2024-04-08T18:42:37Z;FOV=4deg;;odd");
  EXPECT_EQ(link.target, "hip:32349");
  EXPECT_EQ(link.position, "1,2,3m");
  EXPECT_EQ(link.key("fov"), "4deg");
  EXPECT_EQ(link.key("t"), "2024-04-08T18:42:37Z");
  EXPECT_EQ(link.token("time"), "pause,rate=8");
  EXPECT_EQ(link.key("time"), std::nullopt);
}

TEST(LinkText, IsTheSameHoweverItWasPasted) {
  for (const char* text :
       {"#earth/sao-paulo;s=aL", " https://example.org/sky/?x=1#Earth/S%C3%A3o%20Paulo;s=aL\r\n",
        "%23earth%2Fsao-paulo%3Bs%3DaL", "/EARTH/São Paulo/ ; s = aL ;", "\uFEFFearth/sao-paulo;s=aL",
        "http://example.org/snapshot.jpg?width=8&view=earth/sao-paulo;s=aL&height=6"}) {
    EXPECT_EQ(write_link(read_link(text)), "earth/sao-paulo;s=aL") << text;
  }
  EXPECT_EQ(write_link(read_link("https://example.org/")), "");
}

TEST(LinkText, TakesTheSeparatorsOfOtherAddresses) {
  for (const char* text : {"earth/dallas&t=2024-04-08&fov=3", "earth/dallas?t=2024-04-08&amp;fov=3",
                           "earth/dallas#t=2024-04-08;fov=3", "earth/dallas%3Ft%3D2024-04-08%26fov%3D3",
                           "https://example.org/#earth/dallas?t=2024-04-08&fov=3",
                           "https://example.org/snapshot.jpg?view=earth/dallas&fov=3&t=2024-04-08&width=9"}) {
    EXPECT_EQ(write_link(read_link(text)), "earth/dallas;t=2024-04-08;fov=3") << text;
  }
  EXPECT_EQ(read_link("city;sel=ts:a%2Fb/C#1&x=2?y=3").key("sel"), "ts:a/b/C#1&x=2?y=3");
  EXPECT_EQ(read_link("city;sel=C%231").key("sel"), "C#1");
}

TEST(LinkText, StandsAtThePointOfAWebMap) {
  for (const char* text :
       {"https://www.google.com/maps/@48.8584,-2.2945,17z?entry=ttu",
        "google.co.uk/maps/@48.8584,-2.2945,512m/data=!3m1",
        "https://www.google.com/maps/place/Far+Tower/@48.1,-2.1,17z/data=!4m6!8m2!3d48.8584!4d-2.2945!16z",
        "https://maps.google.com/?q=48.8584,+-2.2945",
        "https://www.google.com/maps/search/?api=1&query=48.8584%2C-2.2945",
        "https://www.google.com/maps/place/48%C2%B051'30.24%22N+2%C2%B017'40.2%22W/",
        "https://maps.apple.com/?ll=48.8584,-2.2945&q=Tower",
        "https://www.openstreetmap.org/#map=17/48.8584/-2.2945"}) {
    EXPECT_EQ(write_link(read_link(text)), "earth@48.8584,-2.2945") << text;
  }
}

TEST(LinkText, NeverDropsWhatWasMeant) {
  for (const char* text : {"https://maps.app.goo.gl/abc", "https://www.google.com/maps/place/Paris",
                           "https://example.org/earth/dallas", "https://example.org/?t=2024-04-08",
                           "earth/dallas t=2024-04-08", "earth/dallas,t=2024-04-08",
                           "earth/dallas;2024-04-08", "earth/dallas;t:2024-04-08", "t=2024-04-08;saturn"}) {
    EXPECT_THROW(read_link(text), Error) << text;
  }
}

TEST(LinkText, CarriesAnyTextInAValue) {
  const std::string odd = "a;b=c#d%20 é@";
  const Link link = read_link(write_link({.target = "city", .keys = {{"at", escape_link_text(odd)}}}));
  EXPECT_EQ(unescape_link_text(*link.key("at")), odd);
}

TEST(LinkText, RefusesWhatItCannotRead) {
  const auto refused = [](const char* words) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
  };
  EXPECT_THAT([] { read_link(std::string(max_link_bytes + 1, 'a')); }, refused("4097 bytes"));
  EXPECT_THAT([] { read_link("earth%2"); }, refused("%"));
  EXPECT_THAT([] { read_link("earth%FF"); }, refused("UTF-8"));
  EXPECT_THAT([] { read_coordinates("91,0,1m"); }, refused("lat"));
  EXPECT_THAT([] { read_coordinates("0,nan,1m"); }, refused("lng"));
  EXPECT_THAT([] { read_coordinates("0,0,5"); }, refused("alt"));
  EXPECT_THAT([] { read_coordinates("0,0,5mm"); }, refused("alt"));
  EXPECT_THAT([] { read_coordinates("0"); }, refused("position"));
}

TEST(LinkText, WritesTheLargestUnitThatFits) {
  const auto written = [](double height_m) { return write_coordinates({-1e-9, 2.5, height_m}, 1, 1e30); };
  EXPECT_EQ(written(3282), "0,2.5,3.282km");
  EXPECT_EQ(written(0), "0,2.5,0");
  EXPECT_EQ(written(0.5), "0,2.5,0.5m");
  EXPECT_EQ(written(999999.9999999), "0,2.5,1Mm");
  EXPECT_EQ(written(1.4e21), "0,2.5,1400000000Tm");
  EXPECT_EQ(read_coordinates("0, 2.5, -3.5 km").height_m, -3500);
}

}  // namespace orrery::protocol
