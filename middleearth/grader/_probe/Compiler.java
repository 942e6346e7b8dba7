package middleearth;

import java.io.*;
import javax.tools.ToolProvider;

/**
 * javac, kept warm for a whole class. Each line of input is its arguments, with tabs between.
 * It answers in the probe's frames: with javac's exit status, and then its words.
 */
public class Compiler {
    public static void main(String[] args) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        for (String line; (line = lines.readLine()) != null; ) {
            ByteArrayOutputStream words = new ByteArrayOutputStream();
            String[] arguments = line.split("\t");
            int status = ToolProvider.getSystemJavaCompiler().run(null, words, words, arguments);
            System.out.print("\n@answers " + (1 + words.size()) + "\n" + status);
            words.writeTo(System.out);
            System.out.flush();
        }
    }
}
