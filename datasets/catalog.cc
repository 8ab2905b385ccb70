#include "datasets/catalog.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "datasets/synthetic.h"
#include "datasets/synthetic_graphs.h"

namespace augbench {
namespace {

constexpr const char* kPlanetoidUrl = "https://github.com/kimiyoung/planetoid/raw/master/data";
constexpr const char* kShchurUrl = "https://github.com/shchur/gnn-benchmark/raw/master/data/npz";
constexpr SplitRule kShchurSplit{SplitRule::Kind::kPerClass, 20, SplitRule::kValidationPerClass};
constexpr const char* kTuUrl = "https://www.chrsmrrs.com/graphkerneldatasets";
constexpr SplitRule kTenFolds{SplitRule::Kind::kFolds, 10};
constexpr const char* kGraphSaintUrl = "https://github.com/GraphSAINT/GraphSAINT";

// Builds the file list from Google Drive file ids.
std::vector<CatalogFile> ListGraphSaintFiles(const char* graph, const char* features,
                                             const char* labels, const char* roles) {
  const auto file = [](const char* name, const char* id) {
    return CatalogFile{
        .name = name,
        .url = absl::StrCat("https://drive.usercontent.google.com/download?id=", id, "&confirm=t")};
  };
  return {file("adj_full.npz", graph), file("feats.npy", features), file("class_map.json", labels),
          file("role.json", roles)};
}

// Each dataset has ten splits. Its paper reports ROC AUC for two classes, and otherwise accuracy.
CatalogEntry MakeHeterophilousEntry(const std::string& name, const char* description,
                                    DatasetCounts counts, const char* sha256 = "") {
  return {.name = name,
          .description = description,
          .credit = name.ends_with("_filtered") ? "Rozemberczki et al. 2021; Platonov et al. 2023"
                                                : "Platonov et al. 2023",
          .counts = counts,
          .own_split_count = 10,
          .url = "https://github.com/yandex-research/heterophilous-graphs/raw/main/data",
          .files = {{name + ".npz", sha256}},
          .metric = counts.classes == 2 ? std::optional(Metric::kRocAuc) : std::nullopt};
}

}  // namespace

std::string CatalogEntry::directory() const { return absl::StrReplaceAll(name, {{":", "/"}}); }

// NOLINTNEXTLINE(readability-function-size): a table, without logic.
std::span<const CatalogEntry> GetCatalog() {
  static const auto* const kEntries = new std::vector<CatalogEntry>{
      {.name = "cora",
       .description = "Citations among machine learning papers",
       .credit = "Sen et al. 2008; Yang, Cohen and Salakhutdinov 2016",
       .counts = {.nodes = 2708, .edges = 5278, .features = 1433, .classes = 7},
       .url = kPlanetoidUrl,
       .files =
           {{"ind.cora.allx", "9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543"},
            {"ind.cora.ally", "2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71"},
            {"ind.cora.graph", "58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d"},
            {"ind.cora.test.index",
             "297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875"},
            {"ind.cora.tx", "b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a"},
            {"ind.cora.ty", "41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad"},
            {"ind.cora.x", "23cfa55d91c6f624233f5eb7b6e3f141f1bd2b2ae39608a63cf5d084bb27baab"},
            {"ind.cora.y", "94465c14eb53e04ca262198dcbb2521ee8af60fb3f3d546cd6ca24a511b0e7d1"}}},
      {.name = "citeseer",
       .description = "Citations among computer science papers",
       .credit = "Sen et al. 2008; Yang, Cohen and Salakhutdinov 2016",
       .counts = {.nodes = 3327, .edges = 4552, .features = 3703, .classes = 6},
       .url = kPlanetoidUrl,
       .files =
           {{"ind.citeseer.allx",
             "2ac30345d95c9ec933a817ee0bdd6a5f077f8c184a20e696910192d534414668"},
            {"ind.citeseer.ally",
             "f704b2d986dde6c2669934de1f3ae5696a6cf9455c0f6b2646a2d135ea0a1c95"},
            {"ind.citeseer.graph",
             "d79a4ef9d3e7169aee8946145f6b7306e35bc79bffad26346cfb94e10e9912a7"},
            {"ind.citeseer.test.index",
             "2af990671580b6b2df5d158d1038f8292e30c9cd821b5453f399659b25b723d4"},
            {"ind.citeseer.tx", "539a8906a2da97628d212f2fdd668c109a8b3f0d36574b59e5d3fd5b5303da21"},
            {"ind.citeseer.ty", "55e5bd1ba1e733a04598753ad1a8d57957f4b8f89e74519f41f4f4938767e4ce"},
            {"ind.citeseer.x", "d20de19150741e555de0ed037195630fc194114ebc7fd72ced62810148aa22f6"},
            {"ind.citeseer.y",
             "8ba87e515d8e3ee3cf52f6d2c5b86aa73f11ecad825a808455209ec26cd54924"}}},
      {.name = "pubmed",
       .description = "Citations among papers on diabetes",
       .credit = "Namata et al. 2012; Yang, Cohen and Salakhutdinov 2016",
       .counts = {.nodes = 19717, .edges = 44324, .features = 500, .classes = 3},
       .url = kPlanetoidUrl,
       .files =
           {{"ind.pubmed.allx", "508e538e2abdccdd54c4d3e9f49d638b4af7107d85845f66ddea5a5152658b7e"},
            {"ind.pubmed.ally", "0c37bbe3b5014ec365e9d393cf4791925e5ed94fb194305d74f064a8d7b50f0e"},
            {"ind.pubmed.graph",
             "5b89f0036ca22909471f1e6558eb42fa06e0c730a577bde5b058b40638f81dc9"},
            {"ind.pubmed.test.index",
             "b101d421688bbaecbd82e8a18f1e282378d6830f3a37666f28ebc47f844341b5"},
            {"ind.pubmed.tx", "4eb5f5d0f30f26497eb0ac6ac9719d09c67e284f1ed0385c93f3ef27a671da3d"},
            {"ind.pubmed.ty", "ee2e0d4819d9fbcc403689c3bf2e49face401b605932f093bc58ab6461130fdd"},
            {"ind.pubmed.x", "fbe9cb5c47200d1b7769a26e579be3b7130b556831f9d850e77c4c74f2599b33"},
            {"ind.pubmed.y", "e6c807633307a07ed659249006536a147c7999c797f11a2560752990181b41b3"}}},
      {.name = "computers",
       .description = "Computer goods bought together on Amazon",
       .credit = "McAuley et al. 2015; Shchur et al. 2018",
       .counts = {.nodes = 13752, .edges = 245861, .features = 767, .classes = 10},
       .paper_split = kShchurSplit,
       .url = kShchurUrl,
       .files = {{"amazon_electronics_computers.npz",
                  "736ba1d9fd85eac2da83a5ad25c463f04b0031a6ca01563f90a7099d9e8ffb2c"}}},
      {.name = "photo",
       .description = "Photography goods bought together on Amazon",
       .credit = "McAuley et al. 2015; Shchur et al. 2018",
       .counts = {.nodes = 7650, .edges = 119081, .features = 745, .classes = 8},
       .paper_split = kShchurSplit,
       .url = kShchurUrl,
       .files = {{"amazon_electronics_photo.npz",
                  "bdb1feb8e6ff42ee44024b04479145029c563fd42fc31bff80af20887ba0439a"}}},
      {.name = "cs",
       .description = "Co-authorship among computer scientists",
       .credit = "Shchur et al. 2018",
       .counts = {.nodes = 18333, .edges = 81894, .features = 6805, .classes = 15},
       .paper_split = kShchurSplit,
       .url = kShchurUrl,
       .files = {{"ms_academic_cs.npz",
                  "933c745734e78908c7eb77172a673fee0503f30e26e5a99b36814d88534c42e3"}},
       .binarize = true},
      {.name = "cora_full",
       .description = "Citations among computer science papers, in 70 topics",
       .credit = "Bojchevski and Günnemann 2018",
       .counts = {.nodes = 19793, .edges = 63421, .features = 8710, .classes = 70},
       .paper_split = kShchurSplit,
       .small_class_size = 100,
       .url = "https://github.com/abojchevski/graph2gauss/raw/master/data",
       .files = {{"cora.npz", "62e054f93be00a3dedb15b7ac15a2a07168ceab68b40bf95f54d2289d024c6bc"}},
       .binarize = true},
      {.name = "ogbn_arxiv",
       .description = "Citations among arXiv papers on computer science",
       .credit = "Hu et al. 2020",
       .counts = {.nodes = 169343, .edges = 1157799, .features = 128, .classes = 40},
       .url = "http://snap.stanford.edu/ogb/data/nodeproppred",
       .files = {{"arxiv.zip",
                  "49f85c801589ecdcc52cfaca99693aaea7b8af16a9ac3f41dd85a5f3193fe276"}}},
      {.name = "flickr",
       .description = "Images that share properties on Flickr",
       .credit = "Zeng et al. 2020",
       .counts = {.nodes = 89250, .edges = 449878, .features = 500, .classes = 7},
       .url = kGraphSaintUrl,
       .files = ListGraphSaintFiles(
           "1crmsTbd1-2sEXsGwa2IKnIB7Zd3TmUsy", "1join-XdvX3anJU_MLVtick7MgeAQiWIZ",
           "1uxIkbtg5drHTsKt-PAsZZ4_yJmgFmle9", "1htXCtuktuCW8TR8KiKfrFDAxUgekQoV7"),
       .checks = {.stored_entry_count = 899756, .word_counts = true}},
      {.name = "yelp",
       .description = "Friendships among reviewers on Yelp",
       .credit = "Zeng et al. 2020",
       .counts = {.nodes = 716847, .edges = 6977410, .features = 300, .classes = 100},
       .url = kGraphSaintUrl,
       .files = ListGraphSaintFiles(
           "1Juwx8HtDwSzmVIJ31ooVa1WljI4U5JnA", "1Zy6BZH_zLEjKlEFSduKE5tV9qqA_8VtM",
           "1VUcBGr0T0-klqerjAjxRmAqFuld_SMWU", "1NI5pa5Chpd-52eSmLW60OnB3WS5ikxq_"),
       .multi_label = true,
       .checks = {.stored_entry_count = 13954819}},
      {.name = "amazon",
       .description = "Goods bought by one customer on Amazon",
       .credit = "Zeng et al. 2020",
       .counts = {.nodes = 1569960, .edges = 132169734, .features = 200, .classes = 107},
       .url = kGraphSaintUrl,
       .files = ListGraphSaintFiles(
           "17qhNA8H1IpbkkR-T2BmPQm8QNW5do-aa", "10SW8lCvAj-kb6ckkfTOC5y0l8XXdtMxj",
           "1LIl4kimLfftj4-7NmValuWyCQE8AaE7P", "1npK9xlmbnjNkV80hK2Q68wTEVOFjnt4K"),
       .multi_label = true,
       .checks = {.stored_entry_count = 264339468}},
      MakeHeterophilousEntry("minesweeper", "A grid of cells: mine or not",
                             {.nodes = 10000, .edges = 39402, .features = 7, .classes = 2},
                             "e664c8dacf1e8ac466c2c09ed4b237bd2c5541f47a6eae9c6092cb87f16412b3"),
      MakeHeterophilousEntry("tolokers", "Crowd workers who shared a task: banned or not",
                             {.nodes = 11758, .edges = 519000, .features = 10, .classes = 2}),
      MakeHeterophilousEntry("questions", "Users who answered each other: active or not",
                             {.nodes = 48921, .edges = 153540, .features = 301, .classes = 2}),
      MakeHeterophilousEntry("roman_empire", "Words of one article, by syntactic role",
                             {.nodes = 22662, .edges = 32927, .features = 300, .classes = 18},
                             "a58ba741d123bf892fe5c872138d07463d75a2e9012360b8dd78ac2d4766d428"),
      MakeHeterophilousEntry("amazon_ratings", "Goods bought together on Amazon, by rating",
                             {.nodes = 24492, .edges = 93050, .features = 300, .classes = 5}),
      MakeHeterophilousEntry("chameleon_filtered", "Wikipedia pages on chameleons, by traffic",
                             {.nodes = 890, .edges = 8854, .features = 2325, .classes = 5},
                             "bf46f07e1fb5249280447e5fe3100f3e82fc4b93ad1e13ffcfdec924b6ac0bb5"),
      MakeHeterophilousEntry("squirrel_filtered", "Wikipedia pages on squirrels, by traffic",
                             {.nodes = 2223, .edges = 46998, .features = 2089, .classes = 5}),
      {.name = "dd",
       .description = "Protein structures: enzyme or not",
       .credit = "Dobson and Doig 2003; Morris et al. 2020",
       .counts = {.nodes = 334925, .edges = 843046, .features = 89, .classes = 2, .graphs = 1178},
       .paper_split = kTenFolds,
       .url = kTuUrl,
       .files = {{"DD.zip"}}},
      {.name = "nci1",
       .description = "Compounds screened against lung cancer cells",
       .credit = "Wale and Karypis 2006; Morris et al. 2020",
       .counts = {.nodes = 122747, .edges = 132753, .features = 37, .classes = 2, .graphs = 4110},
       .paper_split = kTenFolds,
       .url = kTuUrl,
       .files = {{"NCI1.zip"}}},
      {.name = "proteins",
       .description = "Secondary structures of proteins: enzyme or not",
       .credit = "Borgwardt et al. 2005; Morris et al. 2020",
       .counts = {.nodes = 43471, .edges = 81044, .features = 3, .classes = 2, .graphs = 1113},
       .paper_split = kTenFolds,
       .url = kTuUrl,
       .files = {{"PROTEINS.zip"}}},
      {.name = "collab",
       .description = "Collaborators of physicists, by field",
       .credit = "Yanardag and Vishwanathan 2015; Morris et al. 2020",
       .counts = {.nodes = 372474, .edges = 12286079, .features = 1, .classes = 3, .graphs = 5000},
       .paper_split = kTenFolds,
       .url = kTuUrl,
       .files = {{"COLLAB.zip"}}},
      {.name = "imdb_m",
       .description = "Co-stars of film actors, by genre",
       .credit = "Yanardag and Vishwanathan 2015; Morris et al. 2020",
       .counts = {.nodes = 19502, .edges = 98903, .features = 1, .classes = 3, .graphs = 1500},
       .paper_split = kTenFolds,
       .url = kTuUrl,
       .files = {{"IMDB-MULTI.zip"}}},
      {.name = "reddit_5k",
       .description = "Discussion threads, by forum",
       .credit = "Yanardag and Vishwanathan 2015; Morris et al. 2020",
       .counts = {.nodes = 2542071, .edges = 2973778, .features = 1, .classes = 5, .graphs = 4999},
       .paper_split = kTenFolds,
       .url = kTuUrl,
       .files = {{"REDDIT-MULTI-5K.zip"}}},
      {.name = std::string(kSyntheticName),
       .description = "A generated graph like Cora, built in",
       .credit = "augbench",
       .counts = {.nodes = 2000, .edges = 4000, .features = 1000, .classes = 6}},
      {.name = std::string(kSyntheticGraphsName),
       .description = "A generated set of small graphs, built in",
       .credit = "augbench",
       .counts = {.nodes = 5621, .edges = 7471, .features = 4, .classes = 2, .graphs = 300},
       .paper_split = SplitRule{SplitRule::Kind::kPercentages, 6000, 2000}},
  };
  return *kEntries;
}

const CatalogEntry* FindInCatalog(std::string_view name) {
  const std::span<const CatalogEntry> entries = GetCatalog();
  const auto found = std::ranges::find(entries, name, &CatalogEntry::name);
  return found == entries.end() ? nullptr : &*found;
}

std::optional<CatalogEntry> MakeTuEntry(std::string_view name) {
  constexpr std::string_view kPrefix = "tu:";
  if (!absl::StartsWithIgnoreCase(name, kPrefix)) return std::nullopt;
  name.remove_prefix(kPrefix.size());
  const auto is_valid = [](char byte) {
    return absl::ascii_isalnum(byte) || byte == '_' || byte == '-';
  };
  if (name.empty() || !std::ranges::all_of(name, is_valid)) return std::nullopt;
  return CatalogEntry{.name = absl::StrCat(kPrefix, name),
                      .counts = {.graphs = 1},
                      .paper_split = kTenFolds,
                      .url = kTuUrl,
                      .files = {{absl::StrCat(name, ".zip")}}};
}

std::optional<SplitRule> FindPaperSplit(std::string_view name) {
  if (const std::optional<CatalogEntry> entry = MakeTuEntry(name)) return entry->paper_split;
  const CatalogEntry* entry = FindInCatalog(name);
  return entry == nullptr ? std::nullopt : entry->paper_split;
}

}  // namespace augbench
