// What helps a newcomer on an archive's page: the sample sheets, and the way back to the start page.

import { $, reporting } from "./elements.js";
import { upload } from "./files.js";
import { get, request } from "./server.js";

const sample = async (name) => new File([await (await request(`samples/${name}`)).blob()], `sample-${name}`);

$("#try-samples").addEventListener("click", reporting(async () => upload(await Promise.all(["photo.jpg", "scan.png"].map(sample)))));

const { url } = await get("start-page");
$("#events").hidden = !url;
$("#events").addEventListener("click", () => location.assign(url));
