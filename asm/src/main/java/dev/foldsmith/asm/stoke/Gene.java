package dev.foldsmith.asm.stoke;

import dev.foldsmith.asm.isa.Atom;
import dev.foldsmith.asm.isa.Insn;
import java.util.List;

/** An instruction as the search holds it: a location or a number for each field. It is never changed. */
final class Gene {
    final Repertoire.Row row;
    final long[] fields;
    final long reads;
    final long writes;

    Gene(Repertoire.Row row, long[] fields) {
        this.row = row;
        this.fields = fields;
        this.reads = locations(row.code.inputs, fields);
        this.writes = locations(row.code.outputs, fields);
    }

    private static long locations(CompiledOpcode.Port[] ports, long[] fields) {
        long set = 0;
        for (CompiledOpcode.Port port : ports) {
            set |= port.number() || port.in(fields) < 0 ? 0 : 1L << port.in(fields);
        }
        return set;
    }

    /** The location that its destination field names, or -1. */
    int destination() {
        return row.code.destination < 0 ? -1 : (int) fields[row.code.destination];
    }

    Gene with(int field, long value) {
        long[] changed = fields.clone();
        changed[field] = value;
        return new Gene(row, changed);
    }

    Insn insn(Locations locations) {
        int cellField = row.code.cellField;
        Locations.Cell cell =
                cellField < 0 ? null : locations.cells.get((int) fields[cellField] - Locations.FIRST_CELL);
        return new Insn(row.code.opcode, List.of()).mapAt(i -> {
            if (cell != null && (i == cellField || i == row.offsetField)) {
                return i == cellField ? cell.base() : new Atom.Immediate(cell.offset());
            }
            return row.allowed[i] == 0 ? new Atom.Immediate(fields[i]) : locations.registers.get((int) fields[i]);
        });
    }
}
