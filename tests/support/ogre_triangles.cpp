// Has Ogre load a scene or a mesh and animate it, without a window, and prints as JSON a list of
// all that it would draw: each submesh of each entity.
//
//     ogre-triangles MEDIA FILE [SECONDS CLIP,CLIP...]...
//
// "positions" and "worlds" start with the rest pose, and go on with each time. A clip plays every
// animation that has its name, or whose name ends in a slash and its name.
//
// Before 1.12.12, the DotScene plugin passes over node animations. For such an Ogre they are read
// from the standard input: see add_node_animations.
#include <Ogre.h>
#include <OgreCodec.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgrePlugin.h>

#include <iomanip>
#include <iostream>

using namespace Ogre;
using Numbers = std::vector<float>;

static String json_list(const StringVector &items) {
    String text;
    for (const auto &item : items)
        text += (text.empty() ? "" : ",") + item;
    return "[" + text + "]";
}

static String json(const String &text) {
    std::ostringstream out;
    out << std::quoted(text);
    return out.str();
}

static String json(const Numbers &numbers) {
    StringVector items;
    for (float number : numbers)
        items.push_back(StringUtil::format("%.7g", number));
    return json_list(items);
}

static String json(const Matrix4 &matrix) {
    return json(Numbers(matrix[0], matrix[0] + 16));
}

// Colours are bytes in the order of their type, and all else is floats.
static Numbers numbers_of(const VertexData *data, VertexElementSemantic meaning, int index = 0) {
    Numbers found;
    const VertexElement *element = data->vertexDeclaration->findElementBySemantic(meaning, index);
    for (size_t i = 0; element && i < data->vertexCount; i++) {
        auto buffer = data->vertexBufferBinding->getBuffer(element->getSource());
        float values[4];
        buffer->readData(i * buffer->getVertexSize() + element->getOffset(), element->getSize(),
                         values);
        const auto *bytes = reinterpret_cast<const uint8_t *>(values);
        const int argb = 10; // Ogre 14 has no name for this type, and converts it on loading
        int red = element->getType() == argb ? 2 : 0;
        if (meaning == VES_DIFFUSE)
            for (int channel : {red, 1, 2 - red})
                found.push_back(float(bytes[channel]) / UINT8_MAX);
        else
            found.insert(found.end(), values, values + element->getSize() / sizeof(float));
    }
    return found;
}

static Numbers indices_of(const IndexData *data) {
    Numbers found;
    for (size_t at = 0; at < data->indexCount; at++) {
        uint32_t index = 0;
        size_t size = data->indexBuffer->getIndexSize();
        data->indexBuffer->readData((data->indexStart + at) * size, size, &index);
        found.push_back(float(index));
    }
    return found;
}

static String json(const Pass *pass) {
    StringVector units;
    for (const TextureUnitState *unit : pass->getTextureUnitStates())
        units.push_back(StringUtil::format(
            R"({"file":%s,"set":%u,"repeats":%d,"transform":%s})",
            json(unit->getTextureName()).c_str(), unsigned(unit->getTextureCoordSet()),
            unit->getTextureAddressingMode().u == TextureUnitState::TAM_WRAP,
            json(unit->getTextureTransform()).c_str()));
    ColourValue colour = pass->getLightingEnabled() ? pass->getDiffuse() : ColourValue::White;
    const char *blend = pass->getSourceBlendFactor() == SBF_DEST_COLOUR ? "modulate"
                        : pass->getDestBlendFactor() == SBF_ONE         ? "add"
                                                                        : "replace";
    return StringUtil::format(R"({"blend":"%s","diffuse":%s,"tracks":%d,"textures":%s})", blend,
                              json(Numbers{colour.r, colour.g, colour.b}).c_str(),
                              pass->getVertexColourTracking() & TVC_DIFFUSE,
                              json_list(units).c_str());
}

// The passes of each material's first technique. Its textures are then removed, since Ogre has room
// for none without a render system.
static std::map<String, String> take_materials() {
    std::map<String, String> found;
    for (auto each = MaterialManager::getSingleton().getResourceIterator();
         each.hasMoreElements();) {
        auto *material = static_cast<Material *>(each.getNext().get());
        StringVector passes;
        for (const Pass *pass : material->getTechnique(0)->getPasses())
            passes.push_back(json(pass));
        found[material->getName()] = json_list(passes);
        for (Technique *technique : material->getTechniques())
            for (Pass *pass : technique->getPasses())
                pass->removeAllTextureUnitStates();
    }
    return found;
}

// Each is a quoted node and name, a length, whether it is a spline and turns spherically, and a
// count of keys. Each key is a time, a move, a turn with w first, and a scale.
static void add_node_animations(SceneManager *scene) {
    String node, name;
    float length = 0, time = 0;
    bool is_spline = false, is_spherical = false;
    for (size_t count = 0; std::cin >> std::quoted(node) >> std::quoted(name) >> length >>
                           is_spline >> is_spherical >> count;) {
        Animation *animation = scene->createAnimation(name, length);
        animation->setInterpolationMode(is_spline ? Animation::IM_SPLINE : Animation::IM_LINEAR);
        animation->setRotationInterpolationMode(is_spherical ? Animation::RIM_SPHERICAL
                                                             : Animation::RIM_LINEAR);
        NodeAnimationTrack *track = animation->createNodeTrack(0, scene->getSceneNode(node));
        track->getAssociatedNode()->setInitialState();
        Vector3 move, scale;
        for (Quaternion turn; count--;) {
            std::cin >> time >> move.x >> move.y >> move.z >> turn.w >> turn.x >> turn.y >>
                turn.z >> scale.x >> scale.y >> scale.z;
            TransformKeyFrame *key = track->createNodeKeyFrame(time);
            key->setTranslate(move);
            key->setRotation(turn);
            key->setScale(scale);
        }
        scene->createAnimationState(name);
    }
}

static void enable(const AnimationStateMap &states, const StringVector &clips, float seconds) {
    for (const auto &[name, state] : states) {
        state->setEnabled(false);
        for (const String &clip : clips)
            if (StringUtil::endsWith("/" + name, "/" + clip, false))
                state->setEnabled(true);
        state->setLoop(false);
        state->setTimePosition(seconds);
    }
}

static std::vector<Entity *> entities_of(SceneManager *scene) {
    std::vector<Entity *> found;
    for (const auto &named : scene->getMovableObjects("Entity"))
        found.push_back(static_cast<Entity *>(named.second));
    return found;
}

static void play(SceneManager *scene, const StringVector &clips, float seconds) {
    Root::getSingleton()._fireFrameRenderingQueued(); // bones move once in a frame
    for (const auto &named : scene->getAnimations())
        named.second->getNodeTrack(0)->getAssociatedNode()->resetToInitialState();
    enable(scene->getAnimationStates(), clips, seconds);
    scene->_applySceneAnimations();
    scene->getRootSceneNode()->_update(true, true);
    for (Entity *entity : entities_of(scene)) {
        if (AnimationStateSet *states = entity->getAllAnimationStates()) {
            enable(states->getAnimationStates(), clips, seconds);
            states->_notifyDirty();
        }
        entity->_updateAnimation();
    }
}

static String describe(SubEntity *part, const String &material) {
    const SubMesh *source = part->getSubMesh();
    const VertexData *data =
        source->useSharedVertices ? source->parent->sharedVertexData : source->vertexData;
    StringVector uvs;
    for (int set = 0; set < OGRE_MAX_TEXTURE_COORD_SETS; set++)
        uvs.push_back(json(numbers_of(data, VES_TEXTURE_COORDINATES, set)));
    return "\"node\":" + json(part->getParent()->getParentNode()->getName()) +
           ",\"passes\":" + material + ",\"indices\":" + json(indices_of(source->indexData)) +
           ",\"normals\":" + json(numbers_of(part->getVertexDataForBinding(), VES_NORMAL)) +
           ",\"colours\":" + json(numbers_of(data, VES_DIFFUSE)) + ",\"uvs\":" + json_list(uvs);
}

static void start(const String &media) {
    // None of these is ever destroyed: without a render system, Ogre cannot shut down.
    (new LogManager)->createLog("", true, false, true);
    auto *root = new Root("", "", "");
    [[maybe_unused]] static auto *buffers = new DefaultHardwareBufferManager;
    [[maybe_unused]] static auto *textures = new DefaultTextureManager;
    [[maybe_unused]] static auto *controllers = new ControllerManager;
    root->loadPlugin(PLUGINS "/Plugin_DotScene");
    if (!Codec::isCodecRegistered("scene")) // Ogre 1.12 waits for a window
        root->getInstalledPlugins().back()->initialise();
    MaterialManager::getSingleton().initialise();
    auto &resources = ResourceGroupManager::getSingleton();
    for (const char *folder : {"", "/levels", "/meshes", "/materials"})
        resources.addResourceLocation(media + folder, "FileSystem");
    resources.setWorldResourceGroupName(RGN_DEFAULT);
    resources.initialiseAllResourceGroups();
}

static void run(const StringVector &arguments) {
    start(arguments[0]);
    std::map<String, String> materials = take_materials();
    SceneManager *scene = Root::getSingleton().createSceneManager();
    SceneNode *top = scene->getRootSceneNode();
    if (const String &file = arguments[1]; StringUtil::endsWith(file, ".mesh"))
        top->createChildSceneNode(file)->attachObject(scene->createEntity(file));
    else
        Codec::getCodec("scene")->decode(ResourceGroupManager::getSingleton().openResource(file),
                                         top);
    if (OGRE_VERSION < 0x010C0C)
        add_node_animations(scene);

    struct Drawn {
        SubEntity *part;
        String fields;
        StringVector worlds = {}, positions = {};
    };
    std::vector<Drawn> all;
    for (Entity *entity : entities_of(scene))
        entity->addSoftwareAnimationRequest(true);
    play(scene, {}, 0);
    for (Entity *entity : entities_of(scene))
        for (SubEntity *part : entity->getSubEntities())
            if (entity->getVisible())
                all.push_back({.part = part,
                               .fields = describe(part, materials.at(part->getMaterialName()))});
    for (size_t at = 0; at < arguments.size(); at += 2) {
        if (at)
            play(scene, StringUtil::split(arguments[at + 1], ","), std::stof(arguments[at]));
        for (Drawn &drawn : all) {
            drawn.worlds.push_back(
                json(Matrix4(drawn.part->getParent()->_getParentNodeFullTransform())));
            drawn.positions.push_back(
                json(numbers_of(drawn.part->getVertexDataForBinding(), VES_POSITION)));
        }
    }
    StringVector items;
    for (const Drawn &drawn : all)
        items.push_back("{" + drawn.fields + ",\"worlds\":" + json_list(drawn.worlds) +
                        ",\"positions\":" + json_list(drawn.positions) + "}");
    std::cout << json_list(items) << std::endl;
}

int main(int count, char **arguments) {
    try {
        if (count < 3 || count % 2 == 0)
            throw std::invalid_argument("usage: ogre-triangles MEDIA FILE [SECONDS CLIPS]...");
        run({arguments + 1, arguments + count});
    } catch (const std::exception &error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
    std::_Exit(0);
}
