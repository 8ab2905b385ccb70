# Builds fuzzers with the sanitizers. tools/fuzz/run sets CXX, LINKER, ENV, OUT, FUZZER and SOURCES.

TOOLCHAIN := --gcc-toolchain=$(ENV) --target=x86_64-conda-linux-gnu \
  --sysroot=$(ENV)/x86_64-conda-linux-gnu/sysroot
SANITIZE := -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
# The last two keep the ABI of the environment's libraries, which GCC built without sanitizers.
COMPILE := -std=c++23 -O1 -gline-tables-only -I. -idirafter $(ENV)/include -D_GLIBCXX_ASSERTIONS \
  -DNDEBUG_SANITIZER -fclang-abi-compat=17
LIBRARIES := $(wildcard $(ENV)/lib/libabsl_*.so) \
  -larchive -larrow -lcrypto -lcurl -lgmock -lgtest -licuuc -lparquet -lSQLiteCpp -lsqlite3
OBJECTS := $(SOURCES:%.cc=$(OUT)/objects/%.o)

$(OUT)/$(FUZZER)/fuzzer: $(OBJECTS)
	$(CXX) $(TOOLCHAIN) $(SANITIZE) --ld-path=$(LINKER) -Wl,--as-needed $^ \
	  -L$(ENV)/lib -Wl,-rpath,$(ENV)/lib $(LIBRARIES) -o $@

$(OUT)/objects/%.o: %.cc tools/fuzz/Makefile
	mkdir -p $(@D)
	$(CXX) $(TOOLCHAIN) $(SANITIZE) $(COMPILE) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
