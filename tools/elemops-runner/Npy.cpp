//===- Npy.cpp - NumPy's .npy format --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A file is a magic string, a version, the length of the header, the header and
// the elements. The header is a Python dictionary:
//
//   {'descr': '<i2', 'fortran_order': False, 'shape': (3, 4), }
//
//===----------------------------------------------------------------------===//

#include "Npy.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <optional>

using namespace llvm;
using namespace elemops::runner;

static constexpr StringLiteral kMagic = "\x93NUMPY";
static constexpr size_t kVersionBytes = 2;
static constexpr size_t kDataAlignment = 64;

std::string NpyType::getName() const {
  if (kind == 'b')
    return "bool";
  const char *family = kind == 'i'   ? "int"
                       : kind == 'u' ? "uint"
                       : kind == 'f' ? "float"
                                     : "void";
  return family + utostr(uint64_t{itemBytes} * 8);
}

namespace {
/// Reads the few Python literals that a header may hold.
class HeaderParser {
public:
  explicit HeaderParser(StringRef text) : rest(text) {}

  Expected<NpyHeader> parse();

private:
  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }

  std::optional<StringRef> parseString();
  Error parseType(NpyHeader &header);
  Error parseOrder(NpyHeader &header);
  Error parseShape(NpyHeader &header);

  static Error expected(const Twine &what) {
    return createStringError("the .npy header is damaged: expected " + what);
  }

  StringRef rest;
};
} // namespace

std::optional<StringRef> HeaderParser::parseString() {
  for (StringRef quote : {"'", "\""}) {
    if (!consume(quote))
      continue;
    StringRef text = rest.substr(0, rest.find(quote));
    rest = rest.drop_front(text.size());
    if (rest.consume_front(quote) && all_of(text, isPrint))
      return text;
    break;
  }
  return std::nullopt;
}

Error HeaderParser::parseType(NpyHeader &header) {
  if (consume("["))
    return createStringError(
        "the array is structured; save each field as an array of its own");
  std::optional<StringRef> descr = parseString();
  if (!descr)
    return expected("a dtype");

  StringRef code = *descr;
  header.isBigEndian = code.consume_front(">");
  code = code.ltrim("<|=");
  if (code.starts_with("O"))
    return createStringError("the array holds pickled Python objects; convert "
                             "it with astype() before saving it");
  if (code.empty() || !StringRef("biufV").contains(code.front()) ||
      code.drop_front().getAsInteger(10, header.type.itemBytes) ||
      (code.front() == 'b' && header.type.itemBytes != 1))
    return createStringError("the dtype '" + descr->take_front(32) +
                             "' is not a Boolean, an integer or a float");
  header.type.kind = code.front();
  return Error::success();
}

Error HeaderParser::parseOrder(NpyHeader &header) {
  header.isFortranOrder = consume("True");
  if (!header.isFortranOrder && !consume("False"))
    return expected("True or False");
  return Error::success();
}

Error HeaderParser::parseShape(NpyHeader &header) {
  if (!consume("("))
    return expected("a shape");
  header.shape.clear();
  while (!consume(")")) {
    int64_t extent = 0;
    if (rest.consumeInteger(10, extent) || extent < 0)
      return expected("an extent from 0 to 2^63 - 1");
    header.shape.push_back(extent);
    consume("L"); // Python 2 wrote long integers so.
    if (!consume(",") && !rest.starts_with(")"))
      return expected("',' or ')'");
  }
  return Error::success();
}

Expected<NpyHeader> HeaderParser::parse() {
  struct Field {
    StringRef key;
    Error (HeaderParser::*parse)(NpyHeader &);
    bool isPresent = false;
  };
  Field fields[] = {{"descr", &HeaderParser::parseType},
                    {"fortran_order", &HeaderParser::parseOrder},
                    {"shape", &HeaderParser::parseShape}};

  NpyHeader header{};
  if (!consume("{"))
    return expected("'{'");
  while (!consume("}")) {
    std::optional<StringRef> key = parseString();
    Field *field = find_if(fields, [&](Field &f) { return f.key == key; });
    if (field == std::end(fields) || !consume(":"))
      return expected("'descr', 'fortran_order' or 'shape'");
    if (Error error = (this->*field->parse)(header))
      return error;
    field->isPresent = true;
    if (!consume(",") && !rest.starts_with("}"))
      return expected("',' or '}'");
  }
  for (const Field &field : fields)
    if (!field.isPresent)
      return expected("'" + field.key + "'");
  if (!rest.trim().empty())
    return expected("nothing after '}'");
  return header;
}

/// Says what a file is that does not start as a .npy file does.
static Error describeOtherFormat(StringRef bytes) {
  if (bytes.empty())
    return createStringError("the file is empty");
  if (bytes.starts_with("PK"))
    return createStringError("this is a .npz archive, not a .npy file; write "
                             "each array with numpy.save()");
  return createStringError(
      Twine(bytes.starts_with("\x80") ? "this is a pickle, " : "this is ") +
      "not a .npy file; write the array with numpy.save()");
}

/// Removes the header from the front of `bytes`, and returns its dictionary.
static Expected<StringRef> takeHeader(StringRef &bytes) {
  if (!bytes.consume_front(kMagic))
    return describeOtherFormat(bytes);
  auto truncated = [] {
    return createStringError("the file is truncated within its header");
  };
  if (bytes.size() < kVersionBytes + sizeof(uint32_t))
    return truncated();

  unsigned major = bytes.bytes_begin()[0], minor = bytes.bytes_begin()[1];
  if (major < 1 || major > 3 || minor != 0)
    return createStringError(
        "version %u.%u of the .npy format is not supported", major, minor);
  bytes = bytes.drop_front(kVersionBytes);

  size_t length = major == 1 ? support::endian::read16le(bytes.bytes_begin())
                             : support::endian::read32le(bytes.bytes_begin());
  bytes = bytes.drop_front(major == 1 ? sizeof(uint16_t) : sizeof(uint32_t));
  if (bytes.size() < length)
    return truncated();
  StringRef dictionary = bytes.take_front(length);
  bytes = bytes.drop_front(length);
  return dictionary;
}

Expected<NpyFile> elemops::runner::parseNpy(StringRef bytes) {
  Expected<StringRef> dictionary = takeHeader(bytes);
  if (!dictionary)
    return dictionary.takeError();
  Expected<NpyHeader> header = HeaderParser(*dictionary).parse();
  if (!header)
    return header.takeError();

  // As in NumPy, the other extents of an empty array must be reasonable too.
  int64_t dataBytes = header->type.itemBytes;
  for (int64_t extent : header->shape)
    if (extent != 0 && MulOverflow(dataBytes, extent, dataBytes))
      return createStringError("the shape in the header is too large: it "
                               "describes more than 2^63 bytes");
  if (is_contained(header->shape, 0))
    dataBytes = 0;

  if (bytes.size() != static_cast<uint64_t>(dataBytes))
    return createStringError(
        formatv("the file {0}: its header describes {1} bytes of data, but {2} "
                "follow",
                bytes.size() < static_cast<uint64_t>(dataBytes)
                    ? "is truncated"
                    : "holds more than one array",
                dataBytes, bytes.size()));
  return NpyFile{std::move(*header), bytes};
}

std::string elemops::runner::formatNpyHeader(const NpyHeader &header) {
  const NpyType &type = header.type;
  bool hasByteOrder = type.itemBytes > 1 && type.kind != 'V';
  char byteOrder = header.isBigEndian ? '>' : '<';
  std::string dictionary = formatv(
      "{{'descr': '{0}{1}{2}', 'fortran_order': {3}, 'shape': ({4}{5}), }",
      hasByteOrder ? byteOrder : '|', type.kind, type.itemBytes,
      header.isFortranOrder ? "True" : "False", iterator_range(header.shape),
      header.shape.size() == 1 ? "," : "");

  size_t start = kMagic.size() + kVersionBytes + sizeof(uint16_t);
  size_t end = alignTo(start + dictionary.size() + 1, kDataAlignment);
  dictionary.resize(end - start - 1, ' ');
  dictionary += '\n';

  char versionAndLength[] = {1, 0, 0, 0};
  support::endian::write16le(versionAndLength + kVersionBytes,
                             dictionary.size());
  return (kMagic + StringRef(versionAndLength, sizeof(versionAndLength)) +
          dictionary)
      .str();
}
