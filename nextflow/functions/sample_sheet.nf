// The sample sheet is read and checked whole before any task starts.

include { fileFault ; indexesOf } from './files'

def fileColumns() {
    return ['reads', 'peaks', 'scores', 'footprints', 'sequences', 'negatives']
}

// As compare-samples has them: each pairs the samples that it gives one value.
def blockColumns() {
    return ['batch', 'pair', 'pairing', 'donor']
}

// The name under which a study's pooled samples go through the pipeline.
def studyId() {
    return 'study'
}

// A [meta, files] for each sample, in the sheet's order. `peaks` serve the rows of reads that name none.
def readSamples(sheet, peaks, has_genome) {
    def rows = readRows(sheet).collect { row -> withPaths(row, sheet, peaks) }
    def study = rows.any { row -> row.condition }
    def blocks = blockColumns().intersect(rows[0].header)
    def faults = rows.collectMany { row ->
        def own = rowFaults(row, has_genome, study, blocks)
        def all = own ?: clashes(row, rows.takeWhile { other -> other.line < row.line }, study)
        all.collect { fault -> "${sheet}, line ${row.line} (sample '${row.sample}'): ${fault}." }
    }
    if (!faults && study && rows.collect { row -> row.condition }.toSet().size() < 2) {
        faults += "${sheet}: every sample is in the condition '${rows[0].condition}'. Give two, or none."
    }
    if (faults) {
        error(faults.join('\n'))
    }
    return rows.groupBy { row -> row.sample }.values().collect { replicates -> toSample(replicates) }
}

def readRows(sheet) {
    // Lines keep their numbers, so that a message can name them.
    def text = sheet.getText('UTF-8').replace('\uFEFF', '')
    def lines = text.readLines().indexed(1).findAll { _number, line -> line =~ /[^\s,;"]/ }
    if (lines.size() < 2) {
        error("${sheet} has no samples. It needs a header, and a row for each sample.")
    }
    // Spreadsheets write semicolons wherever the comma is the decimal mark.
    def separator = lines.values().first().find(/[,;\t]/) ?: ','
    def table = lines.collect { number, line ->
        [line: number, cells: splitLine(line, separator, "${sheet}, line ${number}")]
    }
    def header = table.first().cells.collect { name -> name.toLowerCase() }
    checkHeader(header, "${sheet}, line ${table.first().line}")
    return table.tail().collect { row ->
        // R's write.csv puts the rows' numbers in a first column without a name, and NA in empty cells.
        if (row.cells.indexed().any { index, cell -> index && cell && !header[index] }) {
            error("${sheet}, line ${row.line}: a cell has no column. Quote a value that holds a '${separator}'.")
        }
        def cells = [header, row.cells].transpose().collectEntries()
        [line: row.line, header: header, sample: ''] + cells.findAll { name, cell -> name && !(cell in ['', 'NA', 'NaN', 'nan', '#N/A']) }
    }
}

def splitLine(line, separator, place) {
    if (line.count('"') % 2) {
        error("${place}: a quote is not closed.")
    }
    // Not splitCsv, which takes whole files and forgets their lines. A separator has whole pairs of quotes after it.
    def cells = line.split(separator + '(?=[^"]*(?:"[^"]*"[^"]*)*$)', -1)
    return cells.collect { cell -> cell.trim().replaceAll(/^"|"$/, '').replace('""', '"').trim() }
}

def checkHeader(header, place) {
    // A misspelt column would silently change where a sample starts.
    def known = ['sample'] + fileColumns() + ['condition'] + blockColumns()
    def wrong = header.find { name -> name && (!(name in known) || header.count(name) > 1) }
    if (wrong) {
        def fault = wrong in known ? 'there twice' : 'unknown'
        error("${place}: the column '${wrong.take(40)}' is ${fault}. The columns are ${known.join(', ')}.")
    }
    if (!('sample' in header)) {
        error("${place}: the header has no column 'sample'.")
    }
}

// A relative path starts from the sheet's folder.
def withPaths(row, sheet, peaks) {
    def paths = row.subMap(fileColumns()).collectEntries { column, name ->
        [column, name =~ /^(\/|\w+:\/\/)/ ? file(name, glob: false) : sheet.resolveSibling(name).normalize()]
    }
    return (row.reads && peaks ? [peaks: peaks] : [:]) + row + paths
}

def rowFaults(row, has_genome, study, blocks) {
    def lacking = blocks.find { column -> !row[column] }
    def reserved = ['pipeline_info'] + (study ? [studyId()] : [])
    // Groovy takes a path for false if its file does not exist.
    def has = fileColumns().collectEntries { column -> [column, row.containsKey(column)] }
    def starts = [has.reads, has.scores || has.footprints, has.sequences].count(true)
    // The name goes into file names and command lines.
    def plain_name = row.sample ==~ /[A-Za-z0-9][\w.-]{0,99}/
    def one_start = starts <= 1 && (starts || has.peaks) && !(has.sequences && has.peaks)
    def rules = [
        "name a sample with up to 100 letters, digits and ._- only, the first a letter or digit": !plain_name,
        "the results have a folder of this name already. Choose another": row.sample.toLowerCase() in reserved,
        "give one starting point: reads and peaks; scores, footprints or both; peaks; or sequences": !one_start,
        "reads need peaks, in their row or as --peaks": has.reads && !has.peaks,
        "it needs --genome": !has.sequences && !has_genome,
        "in a study, every row needs reads and a condition": study && !(has.reads && row.condition),
        "the ${lacking} is empty. Fill it in, or remove the column": study && lacking,
    ]
    def file_faults = row.subMap(fileColumns()).findResults { column, path ->
        def fault = fileFault(path)
        fault ? "${column} ${fault}" : null
    }
    return rules.findResults { fault, broken -> broken ? fault : null } + file_faults
}

def clashes(row, earlier, study) {
    def namesake = earlier.find { other -> other.sample.equalsIgnoreCase(row.sample) }
    def pooled_with = earlier.findAll { other -> study || other.sample == row.sample }
    def same_reads = pooled_with.find { other -> row.reads && other.reads == row.reads }
    def respelt = earlier.find { other ->
        other.condition != row.condition && row.condition?.equalsIgnoreCase(other.condition)
    }
    def alike = ['sample', 'peaks', 'negatives', 'condition'] + blockColumns()
    if (namesake && !(row.reads && namesake.reads && namesake.subMap(alike) == row.subMap(alike))) {
        return ["line ${namesake.line} has this name too. Only replicates do, which differ in their reads alone"]
    }
    if (same_reads) {
        return ["line ${same_reads.line} has the same reads"]
    }
    if (respelt) {
        return ["line ${respelt.line} spells the condition '${respelt.condition}'. Spell it one way"]
    }
    if (study && earlier && row.subMap(['peaks', 'negatives']) != earlier[0].subMap(['peaks', 'negatives'])) {
        return ["a study's samples share their peaks and negatives, but line ${earlier[0].line} has others"]
    }
    return []
}

def toSample(replicates) {
    def row = replicates.first()
    def reads = replicates.findResults { replicate -> replicate.reads }
    def indexes = reads.findResults { path -> indexesOf(path, ['.bai', '.csi', '.crai'])[0] }
    def files = fileColumns().collectEntries { column -> [column, row[column] ?: []] } + [
        reads: reads,
        read_indexes: indexes.size() == reads.size() ? indexes : [],
        track: row.scores && isBigWig(row.scores) ? row.scores : [],
        cuts: [],
    ]
    return [[id: row.sample] + row.subMap(['condition']), files]
}

// Scores come as a track or as a BED, and only a track tells how protected a site is.
def isBigWig(path) {
    return path.withInputStream { stream -> stream.readNBytes(4).encodeHex().toString() } == '26fc8f88'
}
