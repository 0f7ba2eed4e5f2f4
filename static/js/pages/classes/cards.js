// This is the script of the sheets of pupils' cards.
import "../../common/site.js";
import { onClick } from "../../common/dom.js";

onClick("#print", () => print());
