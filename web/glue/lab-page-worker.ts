import init, { answer } from "toolvet-lab-page";
import { serveRequests } from "./serve-requests.ts";

serveRequests(init, answer);
