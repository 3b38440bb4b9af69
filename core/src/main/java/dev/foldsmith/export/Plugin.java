package dev.foldsmith.export;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.tool.Toolchain;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The source of a pass plugin that applies folds as {@code apply} does: once, from the end of each function. */
final class Plugin {
    private static final String SOURCE = """
            // An LLVM %1$d pass plugin, written by Foldsmith. Build and run it with:
            //   clang++ -shared -fPIC $(llvm-config --cxxflags) plugin.cpp -o plugin.so
            //   opt -load-pass-plugin=./plugin.so -passes=foldsmith -S input.ll
            // In a default pipeline, as under clang -fpass-plugin, it runs after each InstCombine.

            #include "llvm/ADT/APSInt.h"
            #include "llvm/ADT/PostOrderIterator.h"
            #include "llvm/Analysis/AssumptionCache.h"
            #include "llvm/Analysis/DomConditionCache.h"
            #include "llvm/Analysis/InstructionSimplify.h"
            #include "llvm/Analysis/TargetLibraryInfo.h"
            #include "llvm/Analysis/ValueTracking.h"
            #include "llvm/IR/ConstantRange.h"
            #include "llvm/IR/Dominators.h"
            #include "llvm/IR/IRBuilder.h"
            #include "llvm/IR/PatternMatch.h"
            #include "llvm/Passes/PassBuilder.h"
            #include "llvm/Plugins/PassPlugin.h"
            #include "llvm/Support/KnownBits.h"
            #include "llvm/Support/KnownFPClass.h"
            #include "llvm/Transforms/Utils/Local.h"

            using namespace llvm;
            using namespace llvm::PatternMatch;

            %2$s
            static Value *fold(Instruction &I, const SimplifyQuery &Q) {
              IRBuilder<> Builder(&I);
              // A function whose "foldsmith-only" attribute names a fold gets no other, as the lit tests need.
              StringRef Only = I.getFunction()->getFnAttribute("foldsmith-only").getValueAsString();
              auto Tries = [&](StringRef Name) { return Only.empty() || Only == Name; };
              // Elsewhere ValueTracking may take a wrong sign, and so a wrong fact, from a comparison with a subnormal.
              [[maybe_unused]] bool HasPlainFloats = !I.getFunction()->hasFnAttribute(Attribute::StrictFP) &&
                  I.getFunction()->getDenormalMode(APFloat::IEEEsingle()) == DenormalMode::getIEEE() &&
                  I.getFunction()->getDenormalMode(APFloat::IEEEdouble()) == DenormalMode::getIEEE();
            %3$s  return nullptr;
            }

            namespace {
            struct FoldsmithPass : PassInfoMixin<FoldsmithPass> {
              PreservedAnalyses run(Function &F, FunctionAnalysisManager &AM) {
                DomConditionCache Branches;
                SmallVector<WeakVH> Roots;
                for (BasicBlock *Block : post_order(&F)) {
                  if (auto *Branch = dyn_cast<BranchInst>(Block->getTerminator()); Branch && Branch->isConditional())
                    Branches.registerBranch(Branch);
                  for (Instruction &I : reverse(*Block))
                    Roots.push_back(&I);
                }
                SimplifyQuery Q(F.getDataLayout(), &AM.getResult<TargetLibraryAnalysis>(F),
                                &AM.getResult<DominatorTreeAnalysis>(F), &AM.getResult<AssumptionAnalysis>(F),
                                nullptr, /*UseInstrInfo=*/true, /*CanUseUndef=*/false, &Branches);
                bool Changed = false;
                for (Value *Root : Roots) {
                  auto *I = cast_or_null<Instruction>(Root);
                  if (Value *Result = I ? fold(*I, Q.getWithInstruction(I)) : nullptr) {
                    I->replaceAllUsesWith(Result);
                    RecursivelyDeleteTriviallyDeadInstructions(I, Q.TLI, nullptr,
                                                               [&](Value *Dead) { Branches.removeValue(Dead); });
                    Changed = true;
                  }
                }
                return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>() : PreservedAnalyses::all();
              }
            };
            } // namespace

            extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo() {
              return {LLVM_PLUGIN_API_VERSION, "Foldsmith", "1", [](PassBuilder &PB) {
                        PB.registerPipelineParsingCallback(
                            [](StringRef Name, FunctionPassManager &Passes, ArrayRef<PassBuilder::PipelineElement>) {
                              if (Name == "foldsmith")
                                Passes.addPass(FoldsmithPass());
                              return Name == "foldsmith";
                            });
                        PB.registerPeepholeEPCallback(
                            [](FunctionPassManager &Passes, OptimizationLevel) { Passes.addPass(FoldsmithPass()); });
                      }};
            }
            """;

    private static final String ATTEMPT = """
  if (Value *Result = %2$sTries("%1$s") ? %1$s(I, Builder, Q) : nullptr)
  return Result;
  """;

    private Plugin() {}

    static List<Title> titles(List<List<Fold>> families) {
        return Title.distinct(
                families.stream().map(family -> family.getFirst().rule).toList());
    }

    /** Larger sources are tried first. */
    static String of(List<List<Fold>> families) {
        List<Title> titles = titles(families);
        String attempts = IntStream.range(0, families.size())
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> -families.get(i).getFirst().source.instructions().size()))
                .map(i -> ATTEMPT.formatted(
                        titles.get(i).camel("fold"),
                        families.get(i).stream().anyMatch(fold -> fold.reuse.readsFacts()) ? "HasPlainFloats && " : ""))
                .collect(joining());
        return SOURCE.formatted(
                Toolchain.LLVM,
                IntStream.range(0, families.size())
                        .mapToObj(i -> new CppFunction(families.get(i), Home.PLUGIN)
                                .standalone(titles.get(i).camel("fold")))
                        .collect(joining("\n")),
                attempts);
    }
}
