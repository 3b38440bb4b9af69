package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.isa.Encoding;
import java.util.SplittableRandom;

/** Proposes a program near another. It keeps the proposal in one buffer, since nearly all are dropped. */
final class Moves {
    /** One operand in so many may be a register that holds nothing yet, as in {@code xor %eax, %eax}. */
    private static final int UNDEFINED = 16;
    /** Tries to draw a row that fits. Those that write the flags alone are about one in twenty. */
    private static final int DRAWS = 64;

    final Gene[] genes = new Gene[Tests.MAX_GENES + 2];
    int size;

    private final Repertoire repertoire;
    private final SplittableRandom random;
    private final long given;
    private final long writable;
    private final long results;

    /** STOKE's moves, and three that keep a value's readers with it. */
    enum Move {
        OPERAND,
        OPCODE,
        /** Another instruction for the same destination. */
        REPLACE,
        /** One instruction for two. */
        FUSE,
        INSERT,
        DELETE,
        /** Deletes an instruction, whose readers then read its operand. */
        BYPASS,
        /** Moves an instruction elsewhere. */
        ROTATE,
        /** Puts a value in another register. */
        RENAME
    }

    Moves(Repertoire repertoire, Locations locations, Tests tests, SplittableRandom random) {
        this.repertoire = repertoire;
        this.random = random;
        this.given = tests.given | -1L << Locations.FIRST_CELL;
        this.writable = locations.registers(register -> !register.isVariable()) | -1L << Locations.FIRST_CELL;
        this.results = tests.live & Locations.REGISTERS;
    }

    /** False where the move does not apply. */
    boolean propose(Move move, Gene[] current) {
        size = current.length;
        System.arraycopy(current, 0, genes, 0, size);
        if (size == 0 || move == Move.INSERT) {
            return size < Tests.MAX_GENES - 1 && insert(random.nextInt(size + 1));
        }
        int at = random.nextInt(size);
        return switch (move) {
            case OPERAND -> operand(at);
            case OPCODE -> opcode(at);
            case REPLACE -> size < Tests.MAX_GENES && replace(at, defined(at));
            case FUSE -> fuse(at);
            case DELETE -> remove(at) != null;
            case BYPASS -> bypass(at);
            case ROTATE -> rotate(at);
            case RENAME, INSERT -> rename(at);
        };
    }

    private Gene remove(int at) {
        Gene gene = genes[at];
        System.arraycopy(genes, at + 1, genes, at, --size - at);
        return gene;
    }

    private void add(int at, Gene gene) {
        System.arraycopy(genes, at, genes, at + 1, size++ - at);
        genes[at] = gene;
    }

    private long defined(int before) {
        long defined = given;
        for (int i = 0; i < before; i++) {
            defined |= genes[i].writes;
        }
        return defined;
    }

    /** One of the allowed locations, a preferred one where there is any. */
    private int pick(long allowed, long preferred) {
        return anyOf((allowed & preferred) == 0 ? allowed : allowed & preferred, random);
    }

    static int anyOf(long set, SplittableRandom random) {
        return Long.numberOfTrailingZeros(Long.expand(1L << random.nextInt(Long.bitCount(set)), set));
    }

    private long value(Repertoire.Row row, int field, long operands) {
        if (row.allowed[field] == 0) {
            return row.numbers[field].length == 0 ? 0 : row.numbers[field][random.nextInt(row.numbers[field].length)];
        }
        return pick(row.allowed[field], row.code.uses[field] && random.nextInt(UNDEFINED) > 0 ? operands : writable);
    }

    private Gene fresh(Repertoire.Row row, long operands, int destination) {
        long[] fields = new long[row.allowed.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = i == row.code.destination && destination >= 0 && (row.allowed[i] >>> destination & 1) == 1
                    ? destination
                    : value(row, i, operands);
        }
        return new Gene(row, fields);
    }

    private boolean operand(int at) {
        Gene gene = genes[at];
        int field = gene.fields.length == 0 ? -1 : random.nextInt(gene.fields.length);
        if (field < 0 || field == gene.row.offsetField) {
            return false;
        }
        genes[at] = gene.with(field, value(gene.row, field, defined(at)));
        return genes[at].fields[field] != gene.fields[field];
    }

    /** The new row takes the old one's destination, and its operands from among the old one's. */
    private boolean opcode(int at) {
        Gene old = genes[at];
        Gene gene = fresh(repertoire.draw(random), old.reads, old.destination());
        genes[at] = withNumberOf(old, gene);
        return true;
    }

    private Gene withNumberOf(Gene old, Gene gene) {
        for (int i = 0; i < gene.fields.length; i++) {
            for (int j = 0; j < old.fields.length && gene.row.allowed[i] == 0; j++) {
                if (old.row.allowed[j] == 0
                        && random.nextBoolean()
                        && gene.row.code.opcode.fields().get(i) instanceof Encoding.OfNumber field
                        && field.admits(old.fields[j])) {
                    return gene.with(i, old.fields[j]);
                }
            }
        }
        return gene;
    }

    private boolean replace(int at, long operands) {
        int destination = remove(at).destination();
        place(at, fresh(repertoire.draw(random), operands, destination));
        return true;
    }

    /** An instruction that reads the flags often brings one that writes them. */
    private void place(int at, Gene gene) {
        add(at, gene);
        if ((gene.reads & Locations.FLAGS) != 0 && random.nextBoolean()) {
            int before = random.nextBoolean() ? at : random.nextInt(at + 1);
            for (int draw = 0; draw < DRAWS; draw++) {
                Repertoire.Row row = repertoire.draw(random);
                if (row.code.destination < 0) {
                    add(before, fresh(row, defined(before), -1));
                    return;
                }
            }
        }
    }

    private boolean fuse(int at) {
        long read = genes[at].reads == 0 ? 0 : 1L << pick(genes[at].reads, -1);
        for (int i = at - 1; i >= 0; i--) {
            if ((genes[i].writes & read) != 0) {
                Gene consumer = genes[at];
                Gene producer = remove(i);
                remove(at - 1);
                Gene fused = fresh(
                        repertoire.draw(random), (consumer.reads & ~read) | producer.reads, consumer.destination());
                add(random.nextBoolean() ? at - 1 : i, withNumberOf(random.nextBoolean() ? producer : consumer, fused));
                return true;
            }
        }
        return false;
    }

    /** What it writes must be read: it is a result, or an operand of what follows, or becomes one. */
    private boolean insert(int at) {
        long wanted = at == size ? results : genes[at].reads & Locations.REGISTERS;
        boolean redirects = at < size && random.nextBoolean();
        Gene gene = fresh(
                repertoire.draw(random),
                defined(at),
                redirects || wanted == 0 ? -1 : pick(wanted, (defined(size) & ~given) | results));
        if (redirects && gene.destination() >= 0) {
            int reader = random.nextInt(at, size);
            if (random.nextBoolean()) {
                genes[reader] = fresh(
                        repertoire.draw(random),
                        genes[reader].reads | 1L << gene.destination(),
                        genes[reader].destination());
            } else if (genes[reader].reads != 0) {
                genes[reader] = renamed(
                        genes[reader],
                        pick(genes[reader].reads, Locations.REGISTERS),
                        gene.destination(),
                        false,
                        false);
            }
        }
        place(at, gene);
        return true;
    }

    private boolean bypass(int at) {
        Gene gene = remove(at);
        long operands = gene.reads & Locations.REGISTERS;
        if (gene.destination() < 0 || operands == 0) {
            return false;
        }
        int operand = pick(operands, -1);
        if (random.nextBoolean()) {
            renameReaders(at, gene.destination(), operand);
            return true;
        }
        // Or else the operand is computed where the destination was.
        for (int i = at - 1; i >= 0; i--) {
            boolean born = isBorn(genes[i], operand);
            genes[i] = renamed(genes[i], operand, gene.destination(), !born, true);
            if (born) {
                break;
            }
        }
        return true;
    }

    private boolean rotate(int at) {
        int to = random.nextBoolean() ? random.nextInt(size) : Math.min(at + 1, size - 1);
        add(to, remove(at));
        return to != at;
    }

    private boolean rename(int at) {
        Gene gene = genes[at];
        int from = gene.destination();
        int to = pick(writable & Locations.REGISTERS, -1);
        if (from < 0 || from == to) {
            return false;
        }
        genes[at] = renamed(gene, from, to, false, true);
        if (random.nextBoolean()) {
            renameReaders(at + 1, from, to);
            return true;
        }
        // The two registers change places up to a point, so the other's later values move out of the way.
        for (int i = at + 1, end = random.nextBoolean() ? size : random.nextInt(at, size) + 1; i < end; i++) {
            Gene next = genes[i];
            for (int field = 0; field < next.fields.length; field++) {
                long other = next.fields[field] == from ? to : next.fields[field] == to ? from : -1;
                genes[i] = other >= 0 && (next.row.allowed[field] >>> other & 1) == 1
                        ? genes[i].with(field, other)
                        : genes[i];
            }
        }
        return true;
    }

    /** Whether an instruction puts a new value in a register through a field that it does not read. */
    private static boolean isBorn(Gene gene, int register) {
        return gene.destination() == register && !gene.row.code.uses[gene.row.code.destination];
    }

    /** Renames a register up to the next value that is born in it. */
    private void renameReaders(int start, int from, int to) {
        for (int i = start; i < size; i++) {
            boolean ends = isBorn(genes[i], from);
            genes[i] = renamed(genes[i], from, to, true, false);
            if (ends) {
                return;
            }
        }
    }

    /** With neither kind of field chosen, the first that is read is renamed. */
    private static Gene renamed(Gene gene, int from, int to, boolean read, boolean written) {
        Gene result = gene;
        for (int i = 0; i < gene.fields.length; i++) {
            boolean chosen = gene.row.code.uses[i] ? read || (!written && result == gene) : written;
            if (chosen && gene.fields[i] == from && (gene.row.allowed[i] >>> to & 1) == 1) {
                result = result.with(i, to);
            }
        }
        return result;
    }
}
