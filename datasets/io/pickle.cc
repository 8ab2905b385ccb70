#include "datasets/io/pickle.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_replace.h"
#include "datasets/errors.h"
#include "datasets/io/npy.h"

namespace augbench {
namespace {

using Kind = PickleValue::Kind;

constexpr std::array<std::string_view, 6> kAllowedGlobals = {"__builtin__\nlist",
                                                             "collections\ndefaultdict",
                                                             "numpy\ndtype",
                                                             "numpy\nndarray",
                                                             "numpy.core.multiarray\n_reconstruct",
                                                             "scipy.sparse.csr\ncsr_matrix"};

// Named as in Python's pickletools.
enum class Opcode : uint8_t {
  kMark = '(',
  kEmptyTuple = ')',
  kStop = '.',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kBinInt2 = 'M',
  kNone = 'N',
  kReduce = 'R',
  kBinString = 'T',
  kShortBinString = 'U',
  kEmptyList = ']',
  kAppend = 'a',
  kBuild = 'b',
  kGlobal = 'c',
  kAppends = 'e',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kSetItem = 's',
  kTuple = 't',
  kSetItems = 'u',
  kEmptyDict = '}',
  kProto = 0x80,
  kNewObj = 0x81,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kNewTrue = 0x88,
  kNewFalse = 0x89,
};

// Python's stack machine, for the opcodes above. Values are stored in a flat container, so neither
// deep nesting nor a cycle causes recursion. After an error the operations remain safe, and
// ExecuteOpcodes stops.
class Unpickler {
 public:
  explicit Unpickler(std::string_view bytes) : bytes_(bytes) {}

  absl::StatusOr<const PickleValue*> ExecuteOpcodes() {
    for (size_t opcodes = 0; opcodes < kMaxPickleOpcodes; ++opcodes) {
      const size_t start = position_;
      const auto opcode = static_cast<Opcode>(ReadUnsigned(1));
      if (opcode == Opcode::kStop && !stack_.empty()) return stack_.back();
      ExecuteOpcode(opcode);
      if (!status_.ok()) return AnnotateStatus(absl::StrCat("byte ", start), status_);
    }
    return MalformedInputError("the pickle is longer than the limit of ", kMaxPickleOpcodes,
                               " opcodes");
  }

 private:
  void ExecuteOpcode(Opcode opcode) {
    switch (opcode) {
      case Opcode::kProto:
        return CheckProtocol(ReadUnsigned(1));
      case Opcode::kNone:
        return PushValue({});
      case Opcode::kNewFalse:
        return PushInteger(0);
      case Opcode::kNewTrue:
        return PushInteger(1);
      case Opcode::kBinInt1:
        return PushInteger(ReadUnsigned(1));
      case Opcode::kBinInt2:
        return PushInteger(ReadUnsigned(2));
      case Opcode::kBinInt:
        return PushInteger(static_cast<int32_t>(ReadUnsigned(4)));
      case Opcode::kShortBinString:
        return PushValue({.kind = Kind::kText, .text = ReadBytes(ReadUnsigned(1))});
      case Opcode::kBinString:
        return PushValue({.kind = Kind::kText, .text = ReadBytes(ReadUnsigned(4))});
      case Opcode::kGlobal:
        return PushGlobal();
      case Opcode::kEmptyDict:
        return PushValue({.kind = Kind::kDict});
      case Opcode::kEmptyList:
      case Opcode::kEmptyTuple:
        return PushTuple(0);
      case Opcode::kTuple1:
        return PushTuple(1);
      case Opcode::kTuple2:
        return PushTuple(2);
      case Opcode::kTuple3:
        return PushTuple(3);
      case Opcode::kTuple:
        return PushTuple(CountItemsAfterMark());
      case Opcode::kMark:
        return marks_.push_back(stack_.size());
      case Opcode::kAppend:
        return AppendItems(1);
      case Opcode::kSetItem:
        return AppendItems(2);
      case Opcode::kAppends:
      case Opcode::kSetItems:
        return AppendItems(CountItemsAfterMark());
      case Opcode::kReduce:
      case Opcode::kNewObj:
        return PushObject();
      case Opcode::kBuild:
        return SetState();
      case Opcode::kBinPut:
        return StoreMemo(ReadUnsigned(1));
      case Opcode::kLongBinPut:
        return StoreMemo(ReadUnsigned(4));
      case Opcode::kBinGet:
        return LoadMemo(ReadUnsigned(1));
      case Opcode::kLongBinGet:
        return LoadMemo(ReadUnsigned(4));
      default:
        return SetError("unexpected opcode 0x", absl::Hex(static_cast<uint8_t>(opcode)),
                        "; this is not a pickle as Python 2 writes them");
    }
  }

  template <class... Parts>
  void SetError(const Parts&... parts) {
    status_.Update(MalformedInputError(parts...));
  }

  std::string_view ReadBytes(size_t size) {
    const std::string_view taken = bytes_.substr(position_, size);
    if (taken.size() < size) SetError("the pickle is truncated");
    position_ += taken.size();
    return taken;
  }
  uint32_t ReadUnsigned(size_t size) { return DecodeLittleEndian(ReadBytes(size)); }

  void CheckProtocol(uint32_t protocol) {
    if (protocol != 2) SetError("the pickle has protocol ", protocol, "; only 2 is read");
  }

  void PushValue(PickleValue value) { stack_.push_back(&values_.emplace_back(std::move(value))); }
  void PushInteger(int64_t integer) { PushValue({.kind = Kind::kInteger, .integer = integer}); }
  void PushTuple(size_t size) { PushValue({.kind = Kind::kSequence, .items = PopValues(size)}); }

  void PushGlobal() {
    const size_t end = bytes_.find('\n', bytes_.find('\n', position_) + 1);
    const std::string_view name = ReadBytes(end - position_);
    ReadBytes(1);
    if (std::ranges::find(kAllowedGlobals, name) == kAllowedGlobals.end()) {
      SetError("the pickle refers to ",
               absl::CHexEscape(absl::StrReplaceAll(name.substr(0, 80), {{"\n", "."}})),
               ", which is not allowed");
    }
    PushValue({.kind = Kind::kGlobal, .text = name});
  }

  void PushObject() {
    const std::vector<const PickleValue*> call = PopValues(2);
    PushValue({.kind = Kind::kObject, .text = call[0]->text, .arguments = call[1]});
  }

  void SetState() {
    const PickleValue* state = PopValues(1)[0];
    GetTopValue().state = state;
  }

  void AppendItems(size_t count) {
    const std::vector<const PickleValue*> added = PopValues(count);
    std::vector<const PickleValue*>& items = GetTopValue().items;
    items.insert(items.end(), added.begin(), added.end());
  }

  void StoreMemo(uint32_t slot) { memo_[slot] = &GetTopValue(); }
  void LoadMemo(uint32_t slot) {
    if (!memo_.contains(slot))
      return SetError("the pickle refers to a value that it has not stored");
    stack_.push_back(memo_[slot]);
  }

  void RequireStackDepth(size_t count) {
    if (stack_.size() < count) SetError("stack underflow: an opcode has too few operands");
    while (stack_.size() < count) PushValue({});
  }
  PickleValue& GetTopValue() {
    RequireStackDepth(1);
    return *stack_.back();
  }
  std::vector<const PickleValue*> PopValues(size_t count) {
    RequireStackDepth(count);
    std::vector<const PickleValue*> popped(stack_.end() - static_cast<int64_t>(count),
                                           stack_.end());
    stack_.resize(stack_.size() - count);
    return popped;
  }

  size_t CountItemsAfterMark() {
    if (marks_.empty() || marks_.back() > stack_.size()) {
      SetError("an opcode has no preceding MARK");
      return 0;
    }
    const size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return count;
  }

  std::string_view bytes_;
  size_t position_ = 0;
  absl::Status status_;
  std::deque<PickleValue> values_;
  std::vector<PickleValue*> stack_;
  std::vector<size_t> marks_;
  absl::flat_hash_map<uint32_t, PickleValue*> memo_;
};

}  // namespace

const PickleValue& PickleValue::GetNone() {
  static const PickleValue kNone{.arguments = &kNone, .state = &kNone};
  return kNone;
}

const PickleValue& PickleValue::GetItem(size_t index) const {
  return index < items.size() ? *items[index] : GetNone();
}

const PickleValue& PickleValue::FindValue(std::string_view key) const {
  for (size_t index = 0; index < items.size(); index += 2) {
    if (items[index]->text == key) return GetItem(index + 1);
  }
  return GetNone();
}

absl::Status ReadPickle(std::string_view bytes,
                        absl::FunctionRef<absl::Status(const PickleValue&)> use) {
  Unpickler unpickler(bytes);
  ASSIGN_OR_RETURN(const PickleValue* value, unpickler.ExecuteOpcodes());
  return use(*value);
}

}  // namespace augbench
