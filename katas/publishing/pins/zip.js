// What Download my work needs. It has a file to itself, since it must work when Python does not.

export { strToU8, zipSync } from "fflate";
