<macros>
    <!-- Each tool also imports its own file of generated/, which defines the other tokens used here. -->
    <token name="@VERSION_SUFFIX@">0</token>
    <token name="@PROFILE@">24.0</token>

    <xml name="requirements">
        <edam_topics>
            <edam_topic>topic_0749</edam_topic>
        </edam_topics>
        <requirements>
            <container type="docker">@IMAGE@</container>
        </requirements>
        <version_command>@COMMAND@ --version</version_command>
    </xml>

    <!--
    A tool sets $files to the dataset, or the list of them, of each option, and adds its outputs after this. Each is
    linked under its option's name, so that an error speaks of "peaks.bed" and not of "dataset_7.dat".
    -->
    <token name="@RUN@"><![CDATA[
        #set $links = []
        #for $option, $given in $files.items()
            #set $datasets = $given if isinstance($given, list) else [$given]
            #for $number, $dataset in enumerate(filter(None, $datasets), 1)
                #set $link = '%s%s.%s' % ($option, $number if len($datasets) > 1 else '', $dataset.ext)
                #silent $links.append(($option, $link))
                ln -s '$dataset' '$link' &&
                #if $dataset.ext == 'bam'
                    ln -s '$dataset.metadata.bam_index' '${link}.bai' &&
                #end if
            #end for
        #end for
        @COMMAND@
        #for $option, $link in $links
            --$option '$link'
        #end for
        @SETTINGS@
        --threads "\${GALAXY_SLOTS:-1}"
    ]]></token>

    <token name="@FASTA@">fasta,fasta.gz</token>
    <token name="@SEQUENCES@">@FASTA@,tabular,tabular.gz,tsv,csv</token>
    <!-- Offered "bam" alone, Galaxy would first sort a copy of any other BAM file. -->
    <token name="@READS@">bam,unsorted.bam,cram,sam,bed,tabular,tabular.gz,bed_tabix.gz,h5</token>
    <!-- Galaxy takes an uploaded narrowPeak file for "interval" or "tabular". Converting it would lose the summits. -->
    <token name="@INTERVALS@">bed,encodepeak,interval,tabular</token>
    <token name="@MODELS@">safetensors,zip</token>
    <token name="@PTH@">Upload a .pth file with the type zip, or Galaxy unpacks it.</token>

    <xml name="genome">
        <conditional name="genome">
            <param name="source" type="select" label="Where the genome is">
                <option value="history" selected="true">In your history</option>
                <option value="cached">Built into this Galaxy</option>
            </param>
            <when value="history">
                <param name="fasta" argument="--genome" type="data" format="@FASTA@" label="Genome" help="The assembly that the reads were mapped to."/>
            </when>
            <when value="cached">
                <param name="build" argument="--genome" type="select" label="Genome" help="The assembly that the reads were mapped to.">
                    <options from_data_table="fasta_indexes">
                        <validator type="no_options" message="This Galaxy has no built-in genome. Upload one as FASTA."/>
                    </options>
                </param>
            </when>
        </conditional>
    </xml>
    <!-- Links the genome as genome.fasta. Set $assembly to the conditional first: tools nest it at different depths. -->
    <token name="@LINK_GENOME@"><![CDATA[
        #if $assembly.source == 'history'
            ln -s '$assembly.fasta' genome.fasta &&
        #else
            ln -s '$assembly.build.fields.path' genome.fasta &&
            ln -s '${assembly.build.fields.path}.fai' genome.fasta.fai &&
        #end if
    ]]></token>

    <xml name="blacklist">
        <param argument="--blacklist" type="data" format="@INTERVALS@" optional="true" label="Blacklist" help="@BLACKLIST_HELP@ ENCODE has one for human, mouse, fly and worm."/>
    </xml>
    <xml name="sequences">
        <param argument="--sequences" type="data" format="@SEQUENCES@" label="Sequences" help="@SEQUENCES_HELP@"/>
    </xml>
    <xml name="negatives" token_otherwise="Without them, shuffled copies of the sequences are used.">
        <param argument="--negatives" type="data" format="@FASTA@" optional="true" label="Negatives" help="@NEGATIVES_HELP@ @OTHERWISE@"/>
    </xml>
    <xml name="peaks">
        <param argument="--peaks" type="data" format="@INTERVALS@" label="Peaks" help="@PEAKS_HELP@"/>
    </xml>
    <xml name="motifs" token_optional="false">
        <param argument="--motifs" type="data" format="txt" optional="@OPTIONAL@" label="Motifs" help="@MOTIFS_HELP@"/>
    </xml>
    <xml name="database">
        <param argument="--database" type="data" format="txt" optional="true" label="Database" help="@DATABASE_HELP@"/>
    </xml>
    <xml name="matches">
        <param argument="--matches" type="data" format="tsv,tabular" optional="true" label="Matches" help="@MATCHES_HELP@"/>
    </xml>
    <xml name="model">
        <param argument="--model" type="data" format="@MODELS@" label="Model" help="From train-gnnmf or train-maresnet, or published with MAResNet. @PTH@"/>
    </xml>

    <xml name="trained_model">
        <data name="model" format="safetensors" from_work_dir="model.safetensors" label="${tool.name} on ${on_string}: model"/>
        <data name="metrics" format="json" from_work_dir="metrics.json" label="${tool.name} on ${on_string}: metrics"/>
    </xml>
    <token name="@METRICS_EXPLAINED@"><![CDATA[
The metrics are measured on sequences that the model never saw. Look at ``auc`` first: it is the chance that
a bound sequence scores higher than a negative, so 0.5 is guessing and 1 is perfect. The others are
precision, recall, F1, accuracy, specificity, the Matthews correlation (``mcc``), the area under the
precision-recall curve (``prc``), and the area of a radar chart of all eight (``aemr``). **make-report** draws them.
    ]]></token>

    <xml name="test_genome">
        <conditional name="genome">
            <param name="source" value="history"/>
            <param name="fasta" value="genome.fa.gz" ftype="fasta.gz"/>
        </conditional>
    </xml>
    <xml name="has_model">
        <output name="model" ftype="safetensors">
            <assert_contents>
                <has_size min="10k"/>
            </assert_contents>
        </output>
    </xml>
    <xml name="has_metrics">
        <output name="metrics" ftype="json">
            <assert_contents>
                <has_text_matching expression="&quot;auc&quot;: (0\.[6-9]|1\.0)"/>
                <has_text text="&quot;aemr&quot;"/>
                <yield/>
            </assert_contents>
        </output>
    </xml>

    <xml name="citations">
        <citations>
            <citation type="bibtex">@article{gnnmf,
                author = {Zhang, Shuangquan and Wu, Xiaotian and Lian, Zhichao and Zuo, Chunman and Wang, Yan},
                title = {{GNNMF}: a multi-view graph neural network for {ATAC-seq} motif finding},
                journal = {BMC Genomics},
                year = {2024},
                doi = {10.1186/s12864-024-10218-0}
            }</citation>
            <citation type="bibtex">@article{maresnet,
                author = {Han, Ke and Shen, Long-Chen and Zhu, Yi-Heng and Xu, Jian and Song, Jiangning and Yu, Dong-Jun},
                title = {{MAResNet}: predicting transcription factor binding sites by combining multi-scale bottom-up and top-down attention and residual network},
                journal = {Briefings in Bioinformatics},
                year = {2021},
                doi = {10.1093/bib/bbab445}
            }</citation>
        </citations>
    </xml>
</macros>
