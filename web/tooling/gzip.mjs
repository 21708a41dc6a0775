// Compresses its input to its output. libdeflate packs 4% tighter than zlib, and gives the same
// bytes on every machine, which hosts' own zlibs do not.
import { buffer } from "node:stream/consumers";
import { gzip } from "libdeflate";

const TIGHTEST = 12;
process.stdout.write(gzip(await buffer(process.stdin), TIGHTEST));
