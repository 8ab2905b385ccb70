#include "absl/strings/str_cat.h"
#include "datasets/custom/reader.h"
#include "datasets/testing/fixtures.h"
#include "gtest/gtest.h"

namespace augbench {

namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr char kNodes[] =
    "id,label,split,amount,city\n"
    "007,ok,train,-2.5,Köln\n"
    "7,fraud,val,2.5,Oslo\n"
    "c,ok,TEST,,Köln\n"
    "d,,test,NA,\n";
constexpr char kEdges[] = "source,target\n007,7\n7,007\nc,7\nd,d\n";

absl::StatusOr<Dataset> ReadNodesAndEdges(const std::string& nodes,
                                          const std::string& edges = kEdges,
                                          const ReadOptions& options = {}) {
  return ReadCustomTables(CreateTempDirectory({{"nodes.csv", nodes}, {"Edges.CSV", edges}}),
                          options);
}

// Nodes named by their row, with two classes, no edges and one feature.
absl::StatusOr<Dataset> ReadColumn(const std::vector<std::string>& cells,
                                   const ReadOptions& options = {}) {
  std::string nodes = "id,label,x\n";
  for (size_t i = 0; i < cells.size(); ++i)
    absl::StrAppend(&nodes, i, ",", i % 2, ",", cells[i], "\n");
  return ReadNodesAndEdges(nodes, "source,target\n", options);
}

Dataset RemoveNotes(Dataset data) {
  data.notes.clear();
  data.warnings.clear();
  return data;
}

TEST(TablesTest, ReadsAGraph) {
  const Dataset data = ReadNodesAndEdges(kNodes).value();
  EXPECT_THAT(data.example_ids, ElementsAre("007", "7", "c", "d"));
  EXPECT_THAT(data.class_names, ElementsAre("fraud", "ok"));
  EXPECT_THAT(data.labels, ElementsAre(1, 0, 1, Dataset::kUnlabeled));
  EXPECT_THAT(data.given_splits, ElementsAre(Split{{0}, {1}, {2}}));
  EXPECT_THAT(data.graph.offsets, ElementsAre(0, 1, 3, 4, 4));
  EXPECT_THAT(data.graph.columns, ElementsAre(1, 0, 2, 1));
  // The amount, whether it is missing, Köln and Oslo.
  const auto& [positions, values] = std::get<FeatureMatrix>(data.features);
  EXPECT_THAT(positions.offsets, ElementsAre(0, 2, 4, 6, 7));
  EXPECT_THAT(positions.columns, ElementsAre(0, 2, 0, 3, 1, 2, 1));
  EXPECT_THAT(values, ElementsAre(-1, 1, 1, 1, 1, 1, 1));
  EXPECT_THAT(data.notes, Contains(HasSubstr("dropped 1 self edge, 1 repeated or reversed edge")));
  EXPECT_THAT(data.notes, Contains(HasSubstr("column city (2 values, 1 empty): categories")));
}

TEST(TablesTest, GivesTheSameForAnotherLayoutOrOtherNames) {
  const Dataset clean = RemoveNotes(ReadNodesAndEdges(kNodes).value());
  const std::string nodes =
      ";City;Class;AMOUNT;Name;split;note;\n"
      "0;Köln;ok;-2,5;007;train;a;\n"
      "1;Oslo;fraud;2,5;7;validation;b;\n"
      "2;Ko\u0308ln;ok;;c;test;c;\n"
      "3;;?;;d;;d;\n";
  const ReadOptions options{.column = {"id=name", "Label = class", "source=from"},
                            .ignore = {"Note"},
                            .unlabeled = {"?"}};
  EXPECT_TRUE(
      RemoveNotes(ReadNodesAndEdges(nodes, "target\tfrom\n7\tc\n007\t7\n", options).value()) ==
      clean);
}

TEST(TablesTest, KeepsDirectionsAndWeights) {
  const std::string edges = "source,target,weight\n007,7,10\n7,007,30\nc,7,10\nc,d,0\n007,7,20\n";
  EXPECT_THAT(ReadNodesAndEdges(kNodes, edges)->edge_weights, ElementsAre(1.5, 1.5, 0.5, 0.5));

  const Dataset directed = ReadNodesAndEdges(kNodes, edges, {.directed = true}).value();
  EXPECT_THAT(directed.graph.row(0), ElementsAre(1));
  EXPECT_THAT(directed.graph.row(1), ElementsAre(0, 2));
  EXPECT_THAT(directed.edge_weights, ElementsAre(1.5, testing::FloatEq(1), 0.5));
}

TEST(TablesTest, DerivesFeaturesIfThereAreNone) {
  const Dataset data = ReadNodesAndEdges(kNodes, kEdges, {.ignore = {"amount", "city"}}).value();
  EXPECT_EQ(data.feature_count(), 5);  // four identities and the degree
  EXPECT_EQ(ReadColumn({"3", "3", "3"})->feature_count(), 4);
}

TEST(TablesTest, NormalizesRowsOnlyOfBagsOfWords) {
  // Node a has the first 4 of 100 words and node b the first 16, so node c keeps them varying.
  std::string nodes = "id,label,age";
  for (int word = 100; word < 200; ++word) absl::StrAppend(&nodes, ",w", word);
  for (const auto& [start, words] : {std::pair{"a,x,20", 4}, {"b,y,30", 16}, {"c,x,40", 0}}) {
    absl::StrAppend(&nodes, "\n", start);
    for (int word = 0; word < 100; ++word) nodes += word < words ? ",1" : ",0";
  }
  const auto values = [&](const ReadOptions& options) {
    return std::get<FeatureMatrix>(ReadNodesAndEdges(nodes, "source,target\n", options)->features)
        .values;
  };
  EXPECT_EQ(values({}).back(), values({}).front() * -1);  // the ages, standardized
  EXPECT_EQ(values({})[1], 1);
  // Rows that sum to 1 have lengths of 1/2 and 1/4.
  const std::vector<float> bags = values({.ignore = {"age"}});
  EXPECT_FLOAT_EQ(bags.front(), 0.1 / 0.375 / 4);
  EXPECT_FLOAT_EQ(bags.back(), 0.1 / 0.375 / 16);
}

TEST(TablesTest, SortsNumericClassesByValue) {
  EXPECT_THAT(ReadNodesAndEdges("id,label\na,10\nb,9\nc,2\n", "source,target\n")->class_names,
              ElementsAre("2", "9", "10"));
}

TEST(TablesTest, NamesTheFileLineAndColumnOfAFault) {
  const std::string nodes = kNodes;
  EXPECT_THAT(ReadNodesAndEdges(nodes, "source,target\n7,c\n7,07\n"),
              FailsWith("Edges.CSV: line 3, column 'target': '07' is not an id in nodes.csv"));
  EXPECT_THAT(ReadNodesAndEdges(nodes, "source,target,weight\n7,c,-1\n"),
              FailsWith("line 2, column 'weight'"));
  EXPECT_THAT(ReadNodesAndEdges(nodes + "7,ok,,1,\n"),
              FailsWith("nodes.csv: line 6, column 'id': the id '7' is repeated from line 3"));
  EXPECT_THAT(ReadNodesAndEdges(nodes + ",ok,,1,\n"),
              FailsWith("line 6, column 'id': the id is empty"));
  EXPECT_THAT(ReadNodesAndEdges(nodes + "e,ok,tset,1,\n"),
              FailsWith("line 6, column 'split': 'tset'"));
  EXPECT_THAT(ReadNodesAndEdges(nodes + "e,OK,,1,\n"),
              FailsWith("line 6, column 'label': 'OK' occurs once"));
  EXPECT_THAT(ReadNodesAndEdges(nodes + "e,ok,,inf,\n"),
              FailsWith("line 6, column 'amount': 'inf'"));
  EXPECT_THAT(ReadNodesAndEdges(nodes + "Total,,,0,\n"),
              FailsWith("line 6, column 'id': 'Total' looks like"));
}

TEST(TablesTest, UsesDoubtfulColumnsOnlyIfDeclared) {
  const std::vector<std::string> names = {"a", "b", "c", "d", "e"};
  const std::vector<std::string> mixed = {"1", "2", "#DIV/0!", "1", "2"};
  EXPECT_THAT(ReadColumn(names)->warnings,
              ElementsAre(HasSubstr("column x: left out, as text with 5 distinct")));
  EXPECT_EQ(ReadColumn(names, {.keep = {"x"}})->feature_count(), 5);
  EXPECT_THAT(ReadColumn(mixed), FailsWith("line 4, column 'x': '#DIV/0!' is not a number"));
  EXPECT_EQ(ReadColumn(names, {.categorical = {"x"}})->feature_count(), 5);
  EXPECT_EQ(ReadColumn(mixed, {.categorical = {"x"}})->feature_count(), 3);
}

TEST(TablesTest, RefusesOptionsThatMatchNothing) {
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.ignore = {"cty"}}),
              FailsWith("'cty' that --ignore names"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.ignore = {"label"}}),
              FailsWith("'label' is needed"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.column = {"weight=w"}}),
              FailsWith("has no column 'w'"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.column = {"class=city"}}),
              FailsWith("expected ROLE=NAME"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.unlabeled = {"?"}}),
              FailsWith("has no label '?'"));
}

absl::StatusOr<Dataset> ReadGraphs(const std::string& nodes, const std::string& edges,
                                   const std::string& graphs = "graph,label\ng,1\nh,0\n",
                                   const ReadOptions& options = {}) {
  return ReadCustomTables(
      CreateTempDirectory({{"nodes.csv", nodes}, {"edges.csv", edges}, {"graphs.csv", graphs}}),
      options);
}

TEST(TablesTest, GathersTheNodesOfEachGraph) {
  const std::string nodes = "id,graph,atom\na,h,C\nb,g,N\nc,h,N\nd,g,N\ne,h,C\n";
  const Dataset data = ReadGraphs(nodes, "source,target\na,e\nb,d\n").value();
  EXPECT_THAT(data.example_ids, ElementsAre("g", "h"));
  EXPECT_THAT(data.labels, ElementsAre(1, 0));
  EXPECT_THAT(data.graph_starts, ElementsAre(0, 2, 5));
  EXPECT_THAT(data.graph.columns, ElementsAre(1, 0, 4, 2));
  EXPECT_THAT(data.node_types, ElementsAre(1, 1, 0, 1, 0));

  const Dataset local_ids =
      ReadGraphs("id,graph,atom\n0,h,C\n0,g,N\n1,h,N\n1,g,N\n2,h,C\n",
                 "graph,source,target\nh,0,2\ng,0,1\n", "id,label\ng,1\nh,0\n")
          .value();
  EXPECT_TRUE(RemoveNotes(local_ids) == RemoveNotes(data));

  EXPECT_THAT(ReadGraphs(nodes, "source,target\na,b\n"),
              FailsWith("line 2, column 'target': joins graphs 2 and 1"));
  EXPECT_THAT(ReadGraphs(nodes + "f,i,C\n", "source,target\n"),
              FailsWith("'i' is not an id in graphs.csv"));
  const Dataset with_empty =
      ReadGraphs(nodes, "source,target\n", "graph,label\ng,1\nempty,0\nh,0\n").value();
  EXPECT_THAT(with_empty.example_ids, ElementsAre("g", "h"));
  EXPECT_THAT(with_empty.warnings, ElementsAre(HasSubstr("1 empty graph of 3")));
}

TEST(TablesTest, IgnoresTheColumnOfOneFile) {
  const std::string nodes = "id,graph,label\na,h,0\nb,g,1\nc,h,0\n";
  const Dataset without = ReadGraphs(nodes, "source,target\n", "graph,label\ng,1\nh,0\n",
                                     {.ignore = {"nodes.csv:label"}})
                              .value();
  EXPECT_THAT(without.labels, ElementsAre(1, 0));
  EXPECT_TRUE(without.node_types.empty());
}

TEST(TablesTest, NeverTakesAmountsForCategories) {
  std::vector<std::string> amounts(300, "-");
  amounts.insert(amounts.end(), {"12.5", "7", "80"});
  EXPECT_THAT(ReadColumn(amounts), FailsWith("'-' is not a number"));
  for (const std::string cell : {"3%", "$1,200", "-4,50 €", "(40)"}) {
    const std::string quoted = "\"" + cell + "\"";
    EXPECT_THAT(ReadColumn({quoted, quoted, "6%"}), FailsWith("'" + cell + "' has a percent sign"));
  }
}

TEST(TablesTest, RejectsPossibleUnlabeledSentinels) {
  for (const std::string word : {"NA", "nan", "Unknown", "?", "-1"}) {
    const std::string nodes = "id,label\na,0\nb,1\nc," + word + "\n";
    EXPECT_THAT(ReadNodesAndEdges(nodes, "source,target\n"),
                FailsWith("line 4, column 'label': '" + word + "' may mean no label"));
    EXPECT_EQ(ReadNodesAndEdges(nodes, "source,target\n", {.unlabeled = {word}})->classes, 2);
    EXPECT_EQ(ReadNodesAndEdges(nodes, "source,target\n", {.categorical = {"label"}})->classes, 3);
  }
  EXPECT_EQ(ReadNodesAndEdges("id,label\na,-1\nb,1\n", "source,target\n")->classes, 2);
}

TEST(TablesTest, LooksForEachRoleInItsOwnFile) {
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.column = {"weight=amount"}}),
              FailsWith("Edges.CSV: has no column 'amount'"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.column = {"split=source"}}),
              FailsWith("nodes.csv: has no column 'source'"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, kEdges, {.column = {"graph=city"}}),
              FailsWith("no graphs.csv"));
  const Dataset data = ReadGraphs("atom,graph\na,g\nb,h\n", "source,target\n",
                                  "id,label\ng,1\nh,0\n", {.column = {"id=atom"}})
                           .value();
  EXPECT_THAT(data.example_ids, ElementsAre("g", "h"));
}

TEST(TablesTest, DetectsARowIndexByNameAndValues) {
  const auto read = [](const std::string& name, const std::string& first) {
    return ReadNodesAndEdges(
        absl::StrCat(name, ",id,label,age\n", first, ",a,p,20\n2,b,q,30\n3,c,p,50\n"),
        "source,target\n");
  };
  for (const char* name : {"", "Unnamed: 0", "index", "level_0", "X", "X.1", "...1"}) {
    EXPECT_EQ(read(name, "1")->feature_count(), 1) << name;
  }
  EXPECT_EQ(read("X", "250")->feature_count(), 2);
  EXPECT_EQ(read("Unnamed: 0", "0.5")->feature_count(), 2);
  EXPECT_THAT(read("", "0.5"), FailsWith("column 1 has no name"));
}

TEST(TablesTest, FindsTablesInEveryFormatAndEncoding) {
  const Dataset expected = RemoveNotes(ReadNodesAndEdges(kNodes).value());
  std::string utf16_edges = "\xFF\xFE";
  for (const char byte : std::string("source\ttarget\n7\t007\nc\t7\n")) utf16_edges += {byte, '\0'};
  for (const Files& files :
       std::vector<Files>{{{"nodes.csv.gz", Gzip(kNodes)},
                           {"edges.tsv.gz", Gzip("source\ttarget\n7\t007\nc\t7\n")}},
                          {{"Nodes.txt", kNodes}, {"edges.txt", utf16_edges}},
                          {{"nodes/part-0.csv", kNodes}, {"edges.csv/part-0.csv", kEdges}}}) {
    EXPECT_TRUE(RemoveNotes(ReadCustomTables(CreateTempDirectory(files)).value()) == expected);
  }
}

TEST(TablesTest, TakesUnambiguousSynonymsOfColumnNames) {
  for (const std::string header :
       {"src,dst,weights", "From,To,edge_weight", "node_1,node_2,weight"}) {
    const Dataset data =
        ReadNodesAndEdges(kNodes, header + "\n7,c,1\n7,d,3\n", {.directed = true}).value();
    EXPECT_THAT(data.graph.offsets, ElementsAre(0, 0, 0, 1, 2)) << header;
    EXPECT_THAT(data.edge_weights, ElementsAre(testing::FloatEq(0.5), testing::FloatEq(1.5)));
  }
  EXPECT_THAT(ReadNodesAndEdges(kNodes, "src,from,to\n7,c,d\n"),
              FailsWith("'src' and 'from' could be the source"));
  EXPECT_THAT(ReadNodesAndEdges(kNodes, "src,source,to\n7,c,d\n")->graph.row(3), ElementsAre(2));
  EXPECT_THAT(ReadNodesAndEdges("node_id,class\n1,a\n2,b\n", "u,v\n1,2\n")->warnings,
              ElementsAre(HasSubstr("'class' holds the labels")));
}

TEST(TablesTest, WarnsIfCategoricalLabelsSpellOneNumberTwice) {
  EXPECT_THAT(ReadNodesAndEdges("id,label\na,1\nb,1.0\nc,1\n", "source,target\n",
                                {.categorical = {"label"}})
                  ->warnings,
              ElementsAre(HasSubstr("'1' and '1.0' look alike")));
}

TEST(TablesTest, ReportsAllMissingColumnsAtOnce) {
  EXPECT_THAT(
      ReadNodesAndEdges("name,kind\n1,a\n", "a,b\n1,1\n"),
      testing::AllOf(FailsWith("nodes.csv: has no columns 'id', 'label'; it has name, kind"),
                     FailsWith("Edges.CSV: has no columns 'source', 'target'")));
}

TEST(TablesTest, MatchesIdsThatOneFileWritesAsFloats) {
  const std::string integers = "id,label\n382,a\n100000,b\n7,a\n";
  const Dataset expected = ReadNodesAndEdges(integers, "source,target\n382,100000\n").value();
  for (const std::string edge : {"382.0,100000.0", "3.82e2,1e+05", "382.000,100000."}) {
    EXPECT_EQ(ReadNodesAndEdges(integers, "source,target\n" + edge)->graph, expected.graph) << edge;
  }
  const Dataset floats =
      ReadNodesAndEdges("id,label\n382.0,a\n1e5,b\n7.0,a\n", "source,target\n382,100000\n").value();
  EXPECT_EQ(floats.graph, expected.graph);
  EXPECT_THAT(floats.example_ids, ElementsAre("382.0", "1e5", "7.0"));
  EXPECT_THAT(ReadNodesAndEdges(integers, "source,target\n007,382\n"),
              FailsWith("'007' is not an id"));
  EXPECT_EQ(
      ReadNodesAndEdges("id,label\n007,a\n7,b\n", "source,target\n007,7.0\n")->graph.entries(), 2);
  EXPECT_EQ(
      ReadNodesAndEdges("id,label\n1,a\n1.0,b\nv2,a\n", "source,target\n1,1.0\n")->graph.entries(),
      2);
  EXPECT_THAT(ReadNodesAndEdges(integers + "7.0,b\n"), FailsWith("'7.0' is repeated from line 4"));
}

TEST(TablesTest, ReadsDatesAsTheTimeSinceTheEarliest) {
  const Dataset expected = ReadColumn({"0", "30", "", "365"}).value();
  EXPECT_EQ(ReadColumn({"2021-01-01", "2021-01-31", "NaT", "2022-01-01"})->features,
            expected.features);
}

TEST(TablesTest, ReadsNamedFilesWithListsAsSparseFeatures) {
  const auto read = [](const std::string& name, const std::string& features) {
    return ReadCustomTables(CreateTempDirectory({{"club_target.csv", "id,target\n0,a\n1,b\n2,a\n"},
                                                 {"club_edges.csv", "from,to\n0,1\n"},
                                                 {name, features}}),
                            {.nodes = "club_target.csv",
                             .edges = "club_edges.csv",
                             .features = name,
                             .column = {"label=target"}});
  };
  const FeatureMatrix expected{{10, {0, 2, 2, 3}, {1, 9, 4}}, {1, 1, 1}};
  EXPECT_EQ(
      std::get<FeatureMatrix>(read("f.json", R"({"2": [4], "1": [], "0": [9, 1, 9]})")->features),
      expected);
  const Dataset from_csv = read("f.csv", "id,tags\n0,\"[1, 9]\"\n2,[4]\n5,[3]\n").value();
  EXPECT_EQ(std::get<FeatureMatrix>(from_csv.features), expected);
  EXPECT_THAT(from_csv.warnings, ElementsAre(HasSubstr("f.csv has no row for 1 node of 3")));
  EXPECT_EQ(read("f.json", R"({"0": [0.5, 2], "1": [1.5, 7], "2": [-1, 4]})")->features,
            read("f.csv", "id,a,b\n0,0.5,2\n1,1.5,7\n2,-1,4\n")->features);
  EXPECT_THAT(read("f.json", R"({"0": [1e6]})"), FailsWith("past the limit of 1000000 features"));
  EXPECT_THAT(read("f.json", R"({"0": [0.5], "1": [1, 2]})"),
              FailsWith("row 2, column 'features': has 2 numbers"));
  EXPECT_THAT(read("f.json", R"({"a": [1]})"), FailsWith("'0' is not an id in f.json"));
}

}  // namespace

}  // namespace augbench
