//===- DiskCache.cpp - Compiled kernels, kept between runs ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Compiler/DiskCache.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/HashBuilder.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <link.h>
#include <random>
#include <unistd.h>

using namespace elemops;
namespace fs = llvm::sys::fs;

/// LLVM prunes only files whose names start like this.
static constexpr llvm::StringLiteral kPrefix = "llvmcache-";

static StringRef findBuildID(const char *notes, size_t size) {
  for (const char *end = notes + size; notes < end;) {
    const auto *note = reinterpret_cast<const ElfW(Nhdr) *>(notes);
    const char *owner = notes + sizeof(*note);
    const char *value = owner + llvm::alignTo(note->n_namesz, 4);
    if (note->n_type == NT_GNU_BUILD_ID && StringRef(owner) == "GNU")
      return {value, note->n_descsz};
    notes = value + llvm::alignTo(note->n_descsz, 4);
  }
  return {};
}

/// The linker's hash of the executable or library that holds this code.
static StringRef getOwnBuildID() {
  auto visitBinary = [](dl_phdr_info *binary, size_t, void *result) -> int {
    auto code = reinterpret_cast<uintptr_t>(&getOwnBuildID);
    StringRef id;
    bool holdsCode = false;
    for (const auto &segment :
         ArrayRef(binary->dlpi_phdr, binary->dlpi_phnum)) {
      uintptr_t start = binary->dlpi_addr + segment.p_vaddr;
      if (segment.p_type == PT_LOAD)
        holdsCode |= code - start < segment.p_memsz;
      else if (segment.p_type == PT_NOTE && id.empty())
        id = findBuildID(static_cast<const char *>(toPointer(start)),
                         segment.p_memsz);
    }
    if (holdsCode)
      *static_cast<StringRef *>(result) = id;
    return holdsCode;
  };
  StringRef id;
  dl_iterate_phdr(visitBinary, &id);
  return id;
}

static std::string getCacheDirectory() {
  if (auto chosen = llvm::sys::Process::GetEnv("ELEMOPS_CACHE_DIR"))
    return *chosen;
  llvm::SmallString<128> path;
  if (!llvm::sys::path::cache_directory(path))
    return {};
  llvm::sys::path::append(path, "elemops");
  return std::string(path);
}

template <typename... Parts>
static std::string hashToHex(Parts... parts) {
  llvm::HashBuilder<llvm::TruncatedBLAKE3<20>, llvm::endianness::native> hash;
  return llvm::toHex(hash.add(parts...).final(), /*LowerCase=*/true);
}

DiskCacheEntry::DiskCacheEntry(ArrayRef<StringRef> key) {
  static const StringRef buildID = getOwnBuildID();
  // Without an identity, this build might run another's kernels.
  if (buildID.empty())
    return;
  directory = getCacheDirectory();
  name =
      kPrefix.str() + hashToHex(buildID, StringRef(LLVM_VERSION_STRING), key);
}

std::string DiskCacheEntry::getChecksum(StringRef contents) const {
  return hashToHex(StringRef(name), contents);
}

std::optional<std::string> DiskCacheEntry::read() const {
  if (directory.empty())
    return std::nullopt;
  std::string path = directory + "/" + name;
  // An entry is code to run, so nobody else may have been able to write it.
  fs::file_status status;
  if (fs::status(path, status) || !fs::is_regular_file(status) ||
      status.getUser() != geteuid() ||
      (status.permissions() & (fs::group_write | fs::others_write)))
    return std::nullopt;
  auto file = llvm::MemoryBuffer::getFileAsStream(path);
  if (!file)
    return std::nullopt;
  auto [checksum, contents] = (*file)->getBuffer().split('\n');
  if (checksum != getChecksum(contents))
    return std::nullopt;
  return contents.str();
}

void DiskCacheEntry::write(StringRef contents) const {
  if (directory.empty() ||
      fs::create_directories(directory, /*IgnoreExisting=*/true, fs::owner_all))
    return;

  // Not `fs::TempFile`, which would take over the host program's signals.
  std::string path = directory + "/" + name;
  std::string draft = llvm::formatv("{0}.{1}", path, std::random_device()());
  int descriptor = -1;
  if (fs::openFileForWrite(draft, descriptor, fs::CD_CreateNew, fs::OF_None,
                           fs::owner_read | fs::owner_write))
    return;
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/true);
  os << getChecksum(contents) << '\n' << contents;
  os.close();
  if (os.has_error() || fs::rename(draft, path)) {
    os.clear_error();
    std::ignore = fs::remove(draft);
    return;
  }

  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::minutes(1);
  policy.Expiration = std::chrono::days(30);
  policy.MaxSizeBytes = 256 << 20;
  policy.MaxSizeFiles = 8192;
  llvm::pruneCache(directory, policy);
}
